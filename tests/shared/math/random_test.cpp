#include "shared/math/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace stockade {
namespace {

// Seeded matches and saved offers depend on this exact sequence.
TEST(Random, IsSplitMix64) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
    EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
    EXPECT_EQ(random.next(), 0x06C45D188009454FU);
}

TEST(Random, ACopyRepeatsItsOriginalAndAnotherSeedDoesNot) {
    Random random(7);
    Random copy = random;
    const std::uint64_t first = random.next();
    EXPECT_EQ(copy.next(), first);
    EXPECT_NE(Random(8).next(), first);
}

TEST(Random, BelowGivesEachNumberAboutEquallyOften) {
    Random random(1);
    std::array<int, 6> counts{};
    for (int draw = 0; draw < 60'000; ++draw) ++counts.at(random.below(6));
    for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
}

TEST(Random, BetweenFillsItsRangeAndStaysInIt) {
    Random random(2);
    std::array<float, 10'000> draws{};
    for (float& draw : draws) draw = random.between(-3, 5);
    const auto [least, most] = std::ranges::minmax(draws);
    EXPECT_TRUE(least >= -3 && least < -2.99F) << least;
    EXPECT_TRUE(most < 5 && most > 4.99F) << most;
}

TEST(Random, AChanceComesAsOftenAsItsProbability) {
    Random random(3);
    const auto hits = [&](float probability) {
        int count = 0;
        for (int draw = 0; draw < 10'000; ++draw) count += random.chance(probability) ? 1 : 0;
        return count;
    };
    EXPECT_EQ(hits(0), 0);
    EXPECT_NEAR(hits(0.25F), 2500, 200);
    EXPECT_EQ(hits(1), 10'000);
}

} // namespace
} // namespace stockade
