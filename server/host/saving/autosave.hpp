#pragma once

#include "server/host/sessions/lobby.hpp"
#include "server/store/storage_thread.hpp"

namespace stockade {

/// Keeps what must outlast the process: the match, the records and the bans. What it cannot write it logs, and play
/// goes on. Each `then` is called once the write is on the disk, or has failed.
class Autosave {
public:
    static constexpr std::chrono::seconds saveInterval{30};

    Autosave(const HostEnvironment& env, Lobby& lobby, Store store);

    /// Call it on every turn of the loop. It saves at each dawn, and every saveInterval in which there was play.
    void follow();
    void save(StorageThread::Then then = {});
    /// A match that nobody has played is not worth resuming, so it counts as saved.
    [[nodiscard]] bool unsaved() const;
    /// Call one of these before the lobby moves to another match. After shelveMatch, save the new one.
    void finishMatch();
    void shelveMatch();
    /// Saves what is unsaved, and waits for the disk.
    void close();

    /// It is in force at once, stored or not.
    void ban(const Ban& ban, StorageThread::Then then = {});
    void unban(const std::string& target, StorageThread::Then then);
    [[nodiscard]] AccessList& bans() { return bans_; }

    /// Runs a job after all writes so far.
    void post(std::string_view what, StorageThread::Job job, StorageThread::Then then = {});

private:
    /// Gives the job the players' gains, which are kept for the next write if it fails.
    void postWithGains(std::function<void(Store&, std::span<const PlayerRecord>)> job, StorageThread::Then then);

    const HostEnvironment& env_;
    Lobby& lobby_;
    AccessList bans_;
    std::map<std::string, PlayerRecord> owed_;
    std::optional<Tick> savedTick_; ///< Of the newest save that is written or on its way. None after a failure.
    Instant saveDue_;
    int savesUnderWay_ = 0;
    Phase phase_;
    StorageThread storage_;
};

} // namespace stockade
