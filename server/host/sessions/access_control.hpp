#pragma once

#include "server/host/saving/storage.hpp"
#include "server/host/sessions/access_list.hpp"
#include "server/host/sessions/guest_list.hpp"

namespace stockade {

/// Who may be on the server: the bans, the allow list, and the history of joins and of what was done about players.
/// A change is in force at once. Its `then` is called when it is on the disk, or has failed to get there.
class AccessControl {
public:
    /// Reads the lists from `store`, and from then on uses only `storage`.
    AccessControl(const HostEnvironment& env, GuestList& guestList, Storage& storage, Store& store);

    /// Lets a peer in, or tells it why not.
    void admit(const PeerJoined& arrival);
    /// Notes a guest's new address, and expels them if they may not play from there.
    void follow(const PeerMoved& move);
    void kick(const KnownPlayer& player, const std::string& reason);
    void add(Access list, const AccessEntry& entry, Storage::Then then = {});
    void remove(Access list, const AccessEntry& entry, Storage::Then then);
    /// Puts in force what a fleet's ledger has stored: new lists if there are any, and then changes to them.
    void adopt(std::optional<AccessLists> lists, std::span<const AccessChange> changes);

    [[nodiscard]] AccessList& entries(Access list) { return lists_.of(list); }
    /// The latest who were refused for not being on the allow list, the newest first.
    [[nodiscard]] const std::deque<KnownPlayer>& turnedAway() const { return turnedAway_; }

    /// Call it on every turn of the loop. The history is written in batches, since a crowd may join at once.
    void update();
    void flushHistory();

private:
    struct Refusal {
        CloseReason reason;
        std::string detail;
    };

    [[nodiscard]] std::optional<Refusal> refusalOf(const std::string& identity, IpAddress address) const;
    /// Expels all who may no longer be here.
    void enforce();
    void note(std::string_view event, const KnownPlayer& about, std::string detail = {});

    const HostEnvironment& env_;
    GuestList& guestList_;
    Storage& storage_;
    AccessLists lists_;
    std::deque<KnownPlayer> turnedAway_;
    std::vector<HistoryEntry> unwritten_;
    RateLimit loggedMoves_{20, std::chrono::seconds(1)}; ///< Limited, since a client can move at will.
    Instant historyDue_;
    int historyWrites_ = 0; ///< How many are under way.
};

} // namespace stockade
