// Load shedding: how much replication the server can afford.
//
// With many clients, snapshots are most of a tick. A late tick slows the game for everybody, while a few snapshots
// fewer only lengthen the interpolation delay a little. So snapshots give way, in three steps:
//
//   1. As ticks come near their deadline the rate falls quickly, and when there is time to spare it creeps back.
//   2. If the lowest rate is still too much, snapshots become lean: far friends are sent less often, and their
//      arrows not at all.
//   3. A tick that is running late makes only the snapshots that it has time for, and leaves the rest to the next.
//
// None of this happens on a server where snapshots cost little anyway.
#pragma once

#include "shared/os/clock.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

namespace stockade {

inline constexpr int maxSnapshotsPerSecond = ticksPerSecond / ticksPerSnapshot;
/// So that 20 still arrive when one is lost.
inline constexpr int minSnapshotsPerSecond = 21;

/// What one tick may spend on snapshots.
struct SnapshotRation {
    int perSecond = maxSnapshotsPerSecond;
    bool lean = false;
    std::size_t thisTick = SIZE_MAX; ///< More are made only for clients who would otherwise miss one.
};

class LoadGovernor {
public:
    /// For a tick that comes to its snapshots so long after it was due.
    [[nodiscard]] SnapshotRation ration(Duration sinceDue) const;
    /// Call it after each tick. `sinceDue` is from when the tick was due to its end, and `onSnapshots` is the part of
    /// that which went on making and sending them.
    void noteTick(Duration sinceDue, Duration onSnapshots, std::size_t snapshots);

    [[nodiscard]] int snapshotsPerSecond() const;

private:
    double level_ = maxSnapshotsPerSecond; ///< The rate. It goes on falling below the least, and that means lean.

    // Means of recent ticks.
    double snapshotShare_ = 0; ///< Of the time between ticks.
    double snapshotsPerTick_ = 0;
};

} // namespace stockade
