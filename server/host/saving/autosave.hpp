#pragma once

#include "server/host/saving/storage.hpp"
#include "server/host/sessions/guest_list.hpp"

namespace stockade {

/// Keeps the match and the players' records on the disk. Each `then` is called once the write is there, or has failed.
class Autosave {
public:
    static constexpr std::chrono::seconds saveInterval{30};

    Autosave(const HostEnvironment& env, GuestList& guestList, Storage& storage, MatchSettings settings);

    /// Call it on every turn of the loop. It saves at each dawn, and every saveInterval in which there was play.
    void update();
    void save(Storage::Then then = {});
    /// A match that nobody has played is not worth resuming, so it counts as saved.
    [[nodiscard]] bool unsaved() const;
    /// Call one of these before the guests move to another match. After shelveMatch, save the new one.
    void finishMatch();
    void shelveMatch();
    /// Saves what is unsaved, and waits for the disk.
    [[nodiscard]] Storage::Failure close();

private:
    /// Gives the job the players' gains, which are kept for the next write if it fails.
    void postWithGains(std::function<void(Store&, std::span<const PlayerRecord>)> job, Storage::Then then);
    void pruneOldSaves();

    const HostEnvironment& env_;
    GuestList& guestList_;
    Storage& storage_;
    MatchSettings settings_;
    std::map<std::string, PlayerRecord> owed_;
    std::optional<Tick> savedTick_; ///< Of the newest save that is written or on its way. None after a failure.
    Instant saveDue_;
    int savesUnderWay_ = 0;
    Phase phase_;
};

} // namespace stockade
