#pragma once

#include "server/store/save.hpp"

#include <SQLiteCpp/Database.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <span>
#include <variant>

namespace stockade {

using Date = std::chrono::sys_seconds;

/// The two lists that say who may join.
enum class Access : std::uint8_t { Banned, Allowed };

/// A ban, or a place on the allow list.
struct AccessEntry {
    std::string target; ///< An identity, an address or a range of addresses, which never look alike.
    std::string name;   ///< The player's name, if known.
    std::string reason;
    std::optional<Date> until;

    friend bool operator==(const AccessEntry&, const AccessEntry&) = default;
};

struct AccessChange {
    enum class Kind : std::uint8_t {
        Set,
        Add, ///< As Set, by someone who knew of no entry for the target. One that lasts longer stays.
        Remove,
    };

    Kind kind = Kind::Set;
    Access list = Access::Banned;
    AccessEntry entry;

    friend bool operator==(const AccessChange&, const AccessChange&) = default;
};

/// A join, or something that was done about a player.
struct HistoryEntry {
    Date at;
    std::string event;
    std::string target; ///< As in AccessEntry.
    std::string name;
    std::string foldedName; ///< What a search for the name compares.
    std::string address;
    std::string detail;
};

/// What a player has done on this server. When passed to the store as a gain, it is added to their record.
struct PlayerRecord {
    std::string identity;
    std::string name;
    int matches = 0; ///< Matches played to the end.
    int wins = 0;
    int bestNight = 0; ///< The latest night that they have survived.
    std::int64_t score = 0;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;

    friend bool operator==(const PlayerRecord&, const PlayerRecord&) = default;
};

/// One write that a server of a fleet owes to the fleet's ledger.
struct Letter {
    using Contents = std::variant<PlayerRecord, AccessChange, HistoryEntry>;

    std::string sender;      ///< Random for each run, so that a restored backup never uses a number twice.
    std::int64_t number = 0; ///< Each of a sender's letters has a higher one than the last.
    Contents contents;
};

struct SaveHeading {
    std::int64_t id = 0;
    bool running = false;
    Date savedAt;
    std::string map;
    std::string mode;
    std::int64_t tick = 0;
    std::int64_t bytes = 0;
};

/// The server's database. Each write is on the disk when it returns, or throws SQLite::Exception and has changed
/// nothing. A write takes milliseconds, so a running server goes through a StorageThread.
class Store {
public:
    static constexpr std::string_view fileName = "stockade.db";
    static constexpr int maxHistoryEntries = 100'000;

    /// Throws BadInput, and leaves the file as it is, if it is damaged, another program's, or of a newer version.
    explicit Store(const std::filesystem::path& folder);

    /// The match to resume. Throws BadInput if it cannot be read.
    [[nodiscard]] std::optional<Save> runningMatch();
    [[nodiscard]] std::optional<Save> save(std::int64_t id);
    /// Every save, the newest first.
    [[nodiscard]] std::vector<SaveHeading> saves();
    /// Writes the save and the gains in one transaction, so that a match resumed after a crash credits nothing twice.
    void saveMatch(const Save& save, std::span<const PlayerRecord> gains, Date now);
    /// Keeps the running match's save among the old ones. If that fails now, the next write of a match does it first.
    void shelveMatch();
    /// Deletes the oldest of the old saves until they fit `maxBytes`, and gives those. The newest always stays.
    std::vector<SaveHeading> pruneOldSaves(std::int64_t maxBytes);
    /// Drops the running match's save.
    void finishMatch(std::span<const PlayerRecord> gains);

    /// The highest scores first.
    [[nodiscard]] std::vector<PlayerRecord> leaders(int count);

    [[nodiscard]] std::vector<AccessEntry> entries(Access list);
    [[nodiscard]] std::optional<AccessEntry> entry(Access list, const std::string& target);
    /// Replaces any entry of the same target, and forgets those that have expired.
    void add(Access list, const AccessEntry& entry, Date now);
    void remove(Access list, const std::string& target);
    void change(const AccessChange& change, Date now);

    /// Past maxHistoryEntries, the oldest are forgotten.
    void addHistory(std::span<const HistoryEntry> entries);
    /// The newest first. `word` is a target, an address or a folded name, or empty for everyone.
    [[nodiscard]] std::vector<HistoryEntry> history(const std::string& word, int count);

    /// The identities that were stored while each player had one key for all servers.
    [[nodiscard]] std::vector<std::string> formerIdentities();

    /// For a server of a fleet. From now on gains, changes to the lists and history go to the outbox instead.
    void useOutbox();
    /// The oldest first. Throws BadInput if one cannot be read.
    [[nodiscard]] std::vector<Letter> outbox(std::int64_t afterNumber, int count);
    void dropLetters(std::int64_t lastNumber);
    /// For a fleet's ledger. Carries out those that are newer than the last of their sender, in one transaction.
    void receive(std::span<const Letter> letters, Date now);

private:
    void writeMatch(const std::function<void()>& write, std::span<const PlayerRecord> gains);
    // These are steps of their caller's transaction.
    void credit(std::span<const PlayerRecord> gains);
    void apply(const AccessChange& change, Date now);
    void append(std::span<const HistoryEntry> entries);
    void post(const Letter::Contents& contents);

    std::filesystem::path file_;
    SQLite::Database database_;
    bool shelvingDue_ = false;
    std::optional<std::string> sender_; ///< Once the outbox is in use.
};

} // namespace stockade
