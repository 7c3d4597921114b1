// Load shedding: how many snapshots a second the server can afford.
//
// With many clients, snapshots are most of a tick. A late tick slows the game for everybody, while a few snapshots
// fewer only lengthen the interpolation delay a little. So as ticks come near their deadline the rate falls quickly,
// and when there is time to spare it creeps back. It never falls on a server where snapshots cost little anyway.
#pragma once

#include "shared/os/clock.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

namespace stockade {

inline constexpr int maxSnapshotsPerSecond = ticksPerSecond / ticksPerSnapshot;
/// So that 20 still arrive when one is lost.
inline constexpr int minSnapshotsPerSecond = 21;

class LoadGovernor {
public:
    /// Call it after each tick. `sinceDue` is from when the tick was due to its end, and `onSnapshots` is the part of
    /// that which went on making and sending them.
    void noteTick(Duration sinceDue, Duration onSnapshots);

    [[nodiscard]] int snapshotsPerSecond() const { return static_cast<int>(rate_); }

private:
    double rate_ = maxSnapshotsPerSecond;
    double snapshotShare_ = 0; ///< Of the time between ticks, lately.
};

} // namespace stockade
