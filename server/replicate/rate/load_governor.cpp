#include "server/replicate/rate/load_governor.hpp"

#include <algorithm>

namespace stockade {
namespace {

// Shares of the time between two ticks.
constexpr double easyBelow = 0.5;
constexpr double hurriedAbove = 0.75;
constexpr double finishBy = 0.8;
constexpr double cheapSnapshots = 0.1;

// Of the level, for each such tick.
constexpr double fall = 1;
constexpr double rise = 1.0 / 30;

constexpr double leanBelow = minSnapshotsPerSecond - 8;
constexpr double minLevel = leanBelow - 8;

/// About how many ticks the means cover, so that one stall does not make snapshots seem dear.
constexpr double ticksAveraged = 30;

double shareOfTick(Duration span) { return std::chrono::duration<double>(span).count() * ticksPerSecond; }

} // namespace

SnapshotRation LoadGovernor::ration(Duration sinceDue) const {
    SnapshotRation ration{.perSecond = snapshotsPerSecond(), .lean = level_ < leanBelow};
    if (snapshotShare_ >= cheapSnapshots) {
        const double left = std::max(finishBy - shareOfTick(sinceDue), 0.0);
        ration.thisTick = static_cast<std::size_t>(left / snapshotShare_ * snapshotsPerTick_);
    }
    return ration;
}

void LoadGovernor::noteTick(Duration sinceDue, Duration onSnapshots, std::size_t snapshots) {
    snapshotShare_ += (std::min(shareOfTick(onSnapshots), 1.0) - snapshotShare_) / ticksAveraged;
    snapshotsPerTick_ += (static_cast<double>(snapshots) - snapshotsPerTick_) / ticksAveraged;
    const double used = shareOfTick(sinceDue);
    if (snapshotShare_ < cheapSnapshots || used < easyBelow) {
        level_ = std::min<double>(level_ + rise, maxSnapshotsPerSecond);
    } else if (used > hurriedAbove) {
        level_ = std::max(level_ - fall, minLevel);
    }
}

int LoadGovernor::snapshotsPerSecond() const { return std::max(static_cast<int>(level_), minSnapshotsPerSecond); }

} // namespace stockade
