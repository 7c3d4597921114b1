#include "shared/math/circle.hpp"
#include "shared/math/vec2.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(Vec2, NormalisesToLengthOneAndLeavesZeroAlone) {
    EXPECT_EQ(normalised({3, -4}), (Vec2{0.6F, -0.8F}));
    EXPECT_EQ(normalised({}), Vec2{});
    EXPECT_EQ(normalised({1e-30F, 0}), Vec2{});
}

TEST(Vec2, IsShortenedOnlyIfItIsOverTheLimit) {
    EXPECT_EQ(limited({6, 8}, 5), (Vec2{3, 4}));
    EXPECT_EQ(limited({6, 8}, 20), (Vec2{6, 8}));
    EXPECT_EQ(limited({}, 0), Vec2{});
}

TEST(Vec2, APerpendicularIsAQuarterTurnClockwiseOnScreen) {
    constexpr Vec2 east{1, 0};
    constexpr Vec2 south{0, 1};
    EXPECT_EQ(perpendicular(east), south);
    EXPECT_EQ(cross(east, south), 1);
}

TEST(Segment, TheNearestPointStaysBetweenTheEnds) {
    EXPECT_EQ(nearestOnSegment({0, 0}, {8, 0}, {2, 7}), (Vec2{2, 0}));
    EXPECT_EQ(nearestOnSegment({0, 0}, {8, 0}, {-3, 1}), (Vec2{0, 0}));
    EXPECT_EQ(nearestOnSegment({0, 0}, {8, 0}, {11, 1}), (Vec2{8, 0}));
    EXPECT_EQ(nearestOnSegment({5, 5}, {5, 5}, {1, 1}), (Vec2{5, 5}));
}

TEST(Box, ContainsItsEdgesAndClampsPointsToThem) {
    constexpr Box box = Box::around({10, 20}, {2, 4});
    EXPECT_TRUE(box.contains({8, 24}));
    EXPECT_FALSE(box.contains({7.9F, 20}));
    EXPECT_TRUE(box.grown(1).contains({7, 25}));
    EXPECT_EQ(box.nearestTo({0, 100}), (Vec2{8, 24}));
    EXPECT_EQ(box.nearestTo({11, 19}), (Vec2{11, 19}));
    EXPECT_EQ(box.centre(), (Vec2{10, 20}));
}

TEST(Circle, ContainsItsRim) {
    constexpr Circle circle{{1, 1}, 5};
    EXPECT_TRUE(circle.contains({4, 5}));
    EXPECT_FALSE(circle.contains({4, 5.01F}));
}

} // namespace
} // namespace stockade
