#include "server/replicate/rate/load_governor.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;

void noteTicks(LoadGovernor& governor, int ticks, Duration whole, Duration onSnapshots) {
    while (ticks-- > 0) governor.noteTick(whole, onSnapshots, 400);
}

TEST(LoadGovernor, LowersTheRateBeforeATickIsLateThenTurnsLeanAndLaterRecovers) {
    LoadGovernor governor;
    noteTicks(governor, 300, 10ms, 6ms);
    EXPECT_EQ(governor.snapshotsPerSecond(), 30);

    noteTicks(governor, 10, 14ms, 6ms);
    EXPECT_EQ(governor.snapshotsPerSecond(), 21);
    EXPECT_FALSE(governor.ration({}).lean);
    noteTicks(governor, 600, 14ms, 6ms);
    EXPECT_EQ(governor.ration({}).perSecond, 21);
    EXPECT_TRUE(governor.ration({}).lean);

    noteTicks(governor, 15 * ticksPerSecond, 5ms, 3ms);
    EXPECT_EQ(governor.snapshotsPerSecond(), 30);
    EXPECT_FALSE(governor.ration({}).lean);
}

TEST(LoadGovernor, GivesATickOnlyTheSnapshotsThatItHasTimeFor) {
    LoadGovernor governor;
    noteTicks(governor, 300, 10ms, 4ms);
    EXPECT_GT(governor.ration(6ms).thisTick, 400U);
    EXPECT_NEAR(static_cast<double>(governor.ration(12ms).thisTick), 133, 5);
    EXPECT_EQ(governor.ration(40ms).thisTick, 0U);
}

TEST(LoadGovernor, LeavesCheapSnapshotsAloneHoweverSlowTheTicks) {
    LoadGovernor governor;
    noteTicks(governor, 300, 30ms, 300us);
    governor.noteTick(2s, 2s, 4);
    const SnapshotRation ration = governor.ration(30ms);
    EXPECT_EQ(ration.perSecond, 30);
    EXPECT_EQ(ration.thisTick, SIZE_MAX);
    EXPECT_FALSE(ration.lean);
}

} // namespace
} // namespace stockade
