#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

constexpr Vec2 middle{480, 480};

TEST(Player, HasAHundredHealthAndWalks150PixelsASecondInAnyDirection) {
    for (const PlayerInput input : {PlayerInput{.moveX = 127}, PlayerInput{.moveX = -127, .moveY = 127},
                                    PlayerInput{.moveX = 40, .moveY = -127}}) {
        Theatre scene(openGround(30, 30));
        const PlayerId player = scene.join(middle);
        EXPECT_EQ(scene[player].health, 100);
        EXPECT_EQ(scene[player].radius, 12);
        scene.hold(player, input);
        scene.run(1);
        EXPECT_NEAR(distance(scene[player].position, middle), 150, 0.1);
    }
}

TEST(Player, ClassicSteeringTurnsAt450DegreesASecondAndDrivesAlongTheFacing) {
    Theatre scene(openGround(30, 30));
    const PlayerId player = scene.join(middle);
    const float start = scene[player].facing;
    scene.hold(player, {.moveX = 127, .classic = true});
    scene.run(0.3F);
    EXPECT_NEAR(turnBetween(start, scene[player].facing), 135, 0.1);
    EXPECT_EQ(scene[player].position, middle);
    scene.hold(player, {.moveY = -127, .classic = true});
    scene.run(1);
    EXPECT_LT(distance(scene[player].position, middle + directionOf(start + 135) * 150), 0.5);
    scene.hold(player, {.moveY = 127, .classic = true});
    scene.run(1);
    EXPECT_LT(distance(scene[player].position, middle), 0.5);
}

TEST(Player, TheSwordTakesTwoFromTheNearestEnemyOnAnySideSixTimesASecond) {
    for (const float degrees : {0.0F, 90.0F, 200.0F, 270.0F}) {
        Theatre scene(openGround(30, 30));
        const UnitHandle farther = scene.dummy(middle - directionOf(degrees) * 49);
        const UnitHandle nearer = scene.dummy(middle + directionOf(degrees) * 45);
        scene.hold(scene.join(middle), {.strike = true});
        scene.step();
        EXPECT_EQ(scene.harmTo(nearer), 2);
        scene.run(5 - tickSeconds);
        EXPECT_EQ(scene.harmTo(nearer), 5 * 6 * 2);
        EXPECT_EQ(scene.harmTo(farther), 0);
    }
}

TEST(Player, TheSwordReachesFiftyPixelsAndNeverThroughAWall) {
    const auto harm = [](const Drawing& rows, Vec2 from, Vec2 to) {
        Theatre scene(rows);
        const UnitHandle dummy = scene.dummy(to);
        scene.hold(scene.join(from), {.strike = true});
        scene.step();
        return scene.harmTo(dummy);
    };
    EXPECT_EQ(harm({"..."}, {16, 16}, {65, 16}), 2);
    EXPECT_EQ(harm({"..."}, {16, 16}, {67, 16}), 0);
    EXPECT_EQ(harm({"..", ".."}, {16, 16}, {48, 48}), 2);
    EXPECT_EQ(harm({".W", "W."}, {16, 16}, {48, 48}), 0);
}

TEST(Player, AnArrowTakesThreeAndDoesNotPassBetweenDiagonalWalls) {
    const auto harm = [](const Drawing& rows) {
        Theatre scene(rows);
        const UnitHandle dummy = scene.dummy(centreOf({3, 3}));
        const PlayerId player = scene.join(centreOf({0, 0}));
        PlayerInput input{.shoot = true};
        input.setAim(45);
        scene.press(player, input);
        scene.run(1);
        return scene.harmTo(dummy);
    };
    EXPECT_EQ(harm(openGround(4, 4)), 3);
    EXPECT_EQ(harm({"....", "..#.", ".#..", "...."}), 0);
}

TEST(Dummy, NeverMovesThoughACrowdAndAPlayerPressOnIt) {
    Theatre scene(openGround(12, 12), {.spawns = {{"swarmling", 40}, {"brute", 2}}});
    const UnitHandle dummy = scene.dummy({200, 200});
    scene.hold(scene.join({150, 200}), {.moveX = 127});
    EXPECT_EQ(scene.film(dummy, 5).walked(), 0);
    EXPECT_GT(scene.harmTo(dummy), 0);
}

TEST(Dummy, ShootsAlongItsFacingAtTheBeatThatTheMapGives) {
    Level level = drawnLevel(openGround(30, 30));
    level.objects.push_back({.kind = "dummy", .position = middle, .facing = 90, .shootEvery = 1.5F});
    Match match(setupOf(level));
    std::vector<std::uint32_t> beats;
    for (int tick = 0; tick < 300; ++tick) {
        match.step();
        for (const Projectile& arrow : match.world().projectiles) {
            EXPECT_NEAR(angleOf(arrow.direction), 90, 0.01);
            if (arrow.age == 1) beats.push_back(countOf(match.now()));
        }
    }
    EXPECT_EQ(beats, (std::vector<std::uint32_t>{90, 180, 270}));
}

} // namespace
} // namespace stockade
