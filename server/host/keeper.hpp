#pragma once

#include "server/host/lobby.hpp"
#include "server/store/scribe.hpp"

namespace stockade {

/// Keeps what must outlast the process: the match, the records and the bans. What it cannot write it logs, and play
/// goes on. Each `then` is called once the write is on the disk, or has failed.
class Keeper {
public:
    static constexpr std::chrono::seconds saveInterval{30};

    Keeper(const Environs& around, Lobby& lobby, Store store);

    /// Call it on every turn of the loop. It saves at each dawn, and every saveInterval in which there was play.
    void follow();
    void save(Scribe::Then then = {});
    /// A match that nobody has played is not worth resuming, so it counts as saved.
    [[nodiscard]] bool unsaved() const;
    /// Call one of these before the lobby moves to another match. After shelveMatch, save the new one.
    void finishMatch();
    void shelveMatch();
    /// Saves what is unsaved, and waits for the disk.
    void close();

    /// It is in force at once, stored or not.
    void ban(const Ban& ban, Scribe::Then then = {});
    void unban(const std::string& target, Scribe::Then then);
    [[nodiscard]] BanList& bans() { return bans_; }

    /// Runs a job after all writes so far.
    void post(std::string_view what, Scribe::Job job, Scribe::Then then = {});

private:
    /// Gives the job the players' gains, which are kept for the next write if it fails.
    void postWithGains(std::function<void(Store&, std::span<const PlayerRecord>)> job, Scribe::Then then);

    const Environs& around_;
    Lobby& lobby_;
    BanList bans_;
    std::map<std::string, PlayerRecord> owed_;
    std::optional<Tick> savedTick_; ///< Of the newest save that is written or on its way. None after a failure.
    Instant saveDue_;
    int savesUnderWay_ = 0;
    Phase phase_;
    Scribe scribe_;
};

} // namespace stockade
