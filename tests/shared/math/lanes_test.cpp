#include "shared/math/lanes.hpp"
#include "shared/math/random.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(LaneMasks, SurviveBeingSpreadAndGatheredAgain) {
    Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        LaneMask mask = 0;
        for (std::size_t lane = 0; lane < laneCount; ++lane) mask |= random.chance(0.5F) ? laneBit(lane) : 0;
        const Lanes<std::int16_t> flags = spread(mask);
        EXPECT_EQ(lanesWhere([&](std::size_t lane) { return flags[lane] == -1; }), mask);
        EXPECT_EQ(lanesWhere([&](std::size_t lane) { return flags[lane] == 0; }), ~mask);
    }
}

TEST(LaneMasks, OfTheFirstLanesStopAtAWholeBlock) {
    EXPECT_EQ(firstLanes(0), 0U);
    EXPECT_EQ(firstLanes(3), 7U);
    EXPECT_EQ(firstLanes(63), ~LaneMask{0} >> 1U);
    EXPECT_EQ(firstLanes(64), ~LaneMask{0});
    EXPECT_EQ(firstLanes(65), ~LaneMask{0});
}

} // namespace
} // namespace stockade
