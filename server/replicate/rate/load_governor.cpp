#include "server/replicate/rate/load_governor.hpp"

#include <algorithm>

namespace stockade {
namespace {

// Shares of the time between two ticks.
constexpr double hurriedAbove = 0.75;
constexpr double easyBelow = 0.5;
constexpr double cheapSnapshots = 0.1;

// Snapshots a second, for each such tick.
constexpr double fall = 1;
constexpr double rise = 1.0 / 30;

/// About how many ticks the snapshots' share is a mean of, so that one stall among them does not make them seem dear.
constexpr double ticksAveraged = 30;

double shareOfTick(Duration span) { return std::chrono::duration<double>(span).count() * ticksPerSecond; }

} // namespace

void LoadGovernor::noteTick(Duration sinceDue, Duration onSnapshots) {
    snapshotShare_ += (std::min(shareOfTick(onSnapshots), 1.0) - snapshotShare_) / ticksAveraged;
    const double used = shareOfTick(sinceDue);
    if (snapshotShare_ < cheapSnapshots || used < easyBelow) {
        rate_ = std::min<double>(rate_ + rise, maxSnapshotsPerSecond);
    } else if (used > hurriedAbove) {
        rate_ = std::max<double>(rate_ - fall, minSnapshotsPerSecond);
    }
}

} // namespace stockade
