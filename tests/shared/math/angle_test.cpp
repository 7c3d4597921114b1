#include "shared/math/angle.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace stockade {
namespace {

TEST(Angles, AgreeWithTheCLibrary) {
    for (int step = -1000; step < 1000; ++step) {
        const float degrees = static_cast<float>(step) * 0.73F;
        const Vec2 exact{std::cos(degrees * radiansPerDegree), std::sin(degrees * radiansPerDegree)};
        ASSERT_LT(distance(directionOf(degrees), exact), 1e-5);
        ASSERT_NEAR(turnBetween(angleOf(exact), degrees), 0, 0.001);
    }
}

TEST(Angles, AreExactAlongTheAxesAndRunClockwiseFromEast) {
    EXPECT_EQ(directionOf(0), (Vec2{1, 0}));
    EXPECT_EQ(directionOf(90), (Vec2{0, 1}));
    EXPECT_EQ(directionOf(180), (Vec2{-1, 0}));
    EXPECT_EQ(directionOf(-90), (Vec2{0, -1}));
    EXPECT_EQ(angleOf({0, 5}), 90);
    EXPECT_EQ(angleOf({-5, 0}), 180);
    EXPECT_EQ(angleOf({0, -5}), 270);
    EXPECT_EQ(angleOf({}), 0);
}

TEST(Angles, NeverRoundUpToAWholeTurn) {
    EXPECT_EQ(wrapAngle(725), 5);
    EXPECT_EQ(wrapAngle(-90), 270);
    EXPECT_EQ(wrapAngle(360), 0);
    EXPECT_EQ(wrapAngle(-1e-9F), 0);
    EXPECT_EQ(angleOf({1, -1e-12F}), 0);
}

TEST(Angles, WrapWhatIsNotANumberToZero) {
    EXPECT_EQ(wrapAngle(NAN), 0);
    EXPECT_EQ(wrapAngle(INFINITY), 0);
}

TEST(Angles, TurnTheShorterWayAndStopAtTheGoal) {
    EXPECT_EQ(turnBetween(350, 10), 20);
    EXPECT_EQ(turnBetween(10, 350), -20);
    EXPECT_EQ(turnBetween(0, 180), -180);
    EXPECT_EQ(turnToward(350, 40, 15), 5);
    EXPECT_EQ(turnToward(10, 300, 15), 355);
    EXPECT_EQ(turnToward(10, 20, 15), 20);
}

} // namespace
} // namespace stockade
