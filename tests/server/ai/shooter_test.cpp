#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade {
namespace {

using enum State;

constexpr Vec2 middle = centreOf({15, 15});
constexpr float bothBodies = 24;

const Projectile& onlyShot(Theatre& scene) {
    if (scene.world().projectiles.size() != 1) throw std::runtime_error("there is not exactly one shot in flight");
    return scene.world().projectiles[0];
}

bool isAlongAnAxis(Vec2 move) { return std::abs(move.x) < 0.01F || std::abs(move.y) < 0.01F; }

TEST(Spitter, WakesAtAGapOfEightyAndDozesOnlyPastNinety) {
    Theatre scene(openGround(30, 30));
    const UnitHandle spitter = scene.add("spitter", middle);
    const UnitHandle dummy = scene.dummy({});
    const auto stateAtGap = [&](float gap) {
        scene.put(dummy, scene[spitter].position + Vec2{gap + bothBodies, 0});
        scene.step();
        return scene[spitter].state;
    };
    EXPECT_EQ(stateAtGap(81), Idle);
    EXPECT_EQ(scene.film(spitter, 3).walked(), 0);
    EXPECT_EQ(stateAtGap(79), Chase);
    EXPECT_EQ(stateAtGap(89), Chase);
    EXPECT_EQ(stateAtGap(91), Idle);
    EXPECT_EQ(stateAtGap(85), Idle);
}

TEST(Spitter, ChasesTwoSecondsSpitsOnceStandsASecondAndDozes) {
    Theatre scene(openGround(30, 30));
    const UnitHandle spitter = scene.add("spitter", middle);
    const PlayerId player = scene.join(middle + Vec2{100, 0});
    scene.hold(player, {.moveX = 45, .moveY = 20});
    const Film chase = scene.filmUntil(spitter, Shoot, 3);
    EXPECT_NEAR(chase.secondsIn(Chase), 2, 0.02);
    EXPECT_NEAR(chase.walked(), 120, 1.5);

    const Projectile spit = onlyShot(scene);
    EXPECT_EQ(scene.count("spit"), 1);
    EXPECT_NEAR(angleOf(spit.direction), angleOf(scene[player].position - scene[spitter].position), 0.1);
    scene.hold(player, {.moveY = -127});
    const Film stand = scene.filmUntil(spitter, Idle, 3);
    EXPECT_NEAR(stand.secondsIn(Shoot), 1, 0.02);
    EXPECT_EQ(stand.walked(), 0);
    EXPECT_LT(distance(onlyShot(scene).position, spit.position + spit.direction * 120), 0.5);
}

TEST(Spitter, SpitsOnceInEachRoundAtAPlayerWhoStays) {
    Theatre scene({"p..x"});
    const UnitHandle dummy = scene.dummy(scene.at('x'));
    const Film film = scene.film(scene.cast("spitter"), 6.5F);
    EXPECT_EQ(film.states(), (std::vector{Idle, Chase, Shoot, Idle, Chase, Shoot, Idle, Chase}));
    EXPECT_EQ(film.frames.back().attacks, 2);
    EXPECT_GT(scene.harmTo(dummy), 0);
}

TEST(Spitter, AChaseThatIsBrokenOffStartsItsTwoSecondsAgain) {
    Theatre scene({"p..x............y"});
    const UnitHandle spitter = scene.cast("spitter");
    const UnitHandle dummy = scene.dummy(scene.at('x'));
    scene.run(1.5F);
    scene.put(dummy, scene.at('y'));
    scene.step();
    scene.put(dummy, scene.at('x') + Vec2{40, 0});
    EXPECT_NEAR(scene.untilIn(spitter, Shoot, 3), 2, 0.04);
}

TEST(Wisp, FliesStraightOverWallsAtOneSpeedAtEveryAngle) {
    Drawing rows = openGround(30, 30);
    for (int n = 12; n <= 18; ++n) rows[12][n] = rows[18][n] = rows[n][12] = rows[n][18] = n % 2 == 0 ? '#' : 'W';
    std::set<int> reaches;
    for (const float degrees : {0.0F, 17.0F, 45.0F, 112.0F, 200.0F, 333.0F}) {
        Theatre scene(rows);
        const UnitHandle wisp = scene.add("wisp", middle);
        scene.dummy(middle + directionOf(degrees) * 400);
        EXPECT_EQ(scene.film(wisp, 3).states(), (std::vector{Idle, Chase}));
        EXPECT_LT(degreesBetween(angleOf(scene[wisp].position - middle), degrees), 0.1);
        reaches.insert(static_cast<int>(std::lround(distance(scene[wisp].position, middle))));
    }
    EXPECT_EQ(reaches.size(), 1U);
    EXPECT_GT(*reaches.begin(), 160);
}

TEST(Wisp, AimsAnewEveryTickAtTheNearestPlayer) {
    Theatre scene(openGround(30, 30));
    const UnitHandle wisp = scene.add("wisp", middle);
    scene.dummy(middle + Vec2{300, 0});
    const UnitHandle other = scene.dummy({});
    for (int tick = 0; tick < 12; ++tick) {
        const Vec2 from = scene[wisp].position;
        const float degrees = 70 + 19 * static_cast<float>(tick);
        scene.put(other, from + directionOf(degrees) * 280);
        scene.step();
        EXPECT_LT(degreesBetween(angleOf(scene[wisp].position - from), degrees), 0.1);
    }
}

TEST(Wisp, HurtsOnlyOnContactAndIdlesWithNoPlayer) {
    Theatre scene({"w....x"});
    const UnitHandle wisp = scene.cast("wisp");
    const UnitHandle dummy = scene.dummy(scene.at('x'));
    ASSERT_LT(scene.until([&] { return scene.harmTo(dummy) > 0; }, 5), never);
    EXPECT_LE(distance(scene[wisp].position, scene.at('x')), scene[wisp].radius + 12);
    scene.remove(dummy);
    const Film alone = scene.film(wisp, 1);
    EXPECT_EQ(alone.frames.back().state, Idle);
    EXPECT_EQ(alone.walked(), 0);
}

TEST(Scout, OneArrowKillsIt) {
    Theatre scene({"x..c"});
    const UnitHandle scout = scene.cast("scout");
    EXPECT_EQ(scene[scout].health, 3);
    scene.looseArrow(scene.at('x'), 0);
    scene.run(0.5F);
    EXPECT_FALSE(scene.alive(scout));
}

TEST(Scout, WandersInFourDirectionsChangingAboutEveryTwoSeconds) {
    Theatre scene(openGround(120, 120));
    const Film film = scene.film(scene.add("scout", centreOf({60, 60}), 30), 120);
    std::set<float> facings;
    int turns = 0;
    for (std::size_t n = 2; n < film.frames.size(); ++n) {
        ASSERT_TRUE(isAlongAnAxis(film.frames[n].position - film.frames[n - 1].position));
        facings.insert(std::round(film.frames[n].facing));
        turns += film.frames[n].facing != film.frames[n - 1].facing ? 1 : 0;
    }
    EXPECT_EQ(film.states(), (std::vector{Idle, Wander}));
    EXPECT_EQ(facings, (std::set<float>{0, 90, 180, 270}));
    EXPECT_NEAR(turns, 60, 4);
}

TEST(Scout, TurnsAtOnceWhenItsFeelerTouchesAWall) {
    Theatre scene({"#...#", //
                   "#.c.#", //
                   "#...#"});
    const Film film = scene.film(scene.cast("scout"), 20);
    EXPECT_NEAR(film.walked(), 20 * film.topSpeed(), 1) << "it never stands pressed to a wall";
    for (const Unit& frame : film.frames) ASSERT_TRUE(fits(scene.world().grid, frame.position, {14, Mover::Monster}));
}

class Lanes : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(ScoutAndRanger, Lanes, testing::Values("scout", "ranger"),
                         [](const auto& test) { return test.param; });

TEST_P(Lanes, ItFacesAPlayerInAnyOfTheFourAndLoosesABolt) {
    for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
        Theatre scene(openGround(30, 30));
        const UnitHandle archer = scene.add(GetParam(), middle, 45);
        const UnitHandle dummy = scene.dummy(middle + directionOf(degrees + 3) * 200);
        const Film film = scene.film(archer, 0.6F);
        EXPECT_EQ(film.states(), (std::vector{Idle, Shoot}));
        EXPECT_EQ(film.walked(), 0);
        EXPECT_NEAR(scene[archer].facing, degrees, 0.01);
        EXPECT_EQ(scene.count("bolt"), 1);
        scene.run(1);
        EXPECT_GT(scene.harmTo(dummy), 0);
    }
}

TEST_P(Lanes, ItDoesNotShootOffThemOrThroughAWall) {
    const auto shoots = [](const Drawing& rows) {
        Theatre scene(rows);
        const UnitHandle archer = scene.add(GetParam(), scene.at('x'));
        scene.step();
        return scene[archer].state == Shoot;
    };
    EXPECT_TRUE(shoots({"x.~.d"}));
    EXPECT_FALSE(shoots({"x.#.d"}));
    EXPECT_FALSE(shoots({"x.W.d"}));
    EXPECT_FALSE(shoots({"x....", "....d"}));
    EXPECT_FALSE(shoots({"x..", "...", "..d"}));
}

TEST_P(Lanes, APlayerWhoRunsAcrossOneIsShotAt) {
    Theatre scene(openGround(30, 30));
    scene.add(GetParam(), middle);
    scene.hold(scene.join(middle + Vec2{200, -14}), {.moveY = 127});
    scene.run(0.5F);
    EXPECT_EQ(scene.count("bolt"), 1);
}

TEST(Ranger, TwoArrowsKillIt) {
    Theatre scene({"x..r"});
    const UnitHandle ranger = scene.cast("ranger");
    EXPECT_EQ(scene[ranger].health, 6);
    scene.looseArrow(scene.at('x'), 0);
    scene.run(0.5F);
    EXPECT_EQ(scene[ranger].health, 3) << "in a corridor there is no side to step to";
    scene.looseArrow(scene.at('x'), 0);
    scene.run(0.5F);
    EXPECT_FALSE(scene.alive(ranger));
}

TEST(Ranger, PursuesByAShortestFourConnectedRoute) {
    Theatre scene({"r....#....", //
                   ".###.#.##.", //
                   "...#...#..", //
                   ".#.#####.#", //
                   ".#.....#..", //
                   ".#####.##.", //
                   "........#d"});
    const Film film = scene.filmUntil(scene.cast("ranger"), Shoot, 20);
    EXPECT_EQ(film.states(), (std::vector{Idle, Pursue, Shoot}));
    // Nineteen steps bring it to the dummy's column, and it stops half a tile short, at the edge of the lane.
    EXPECT_NEAR(film.walked(), 18.5 * tileSize, 6);
}

TEST(Ranger, CrossesOpenGroundAlongRowsAndColumns) {
    Theatre scene(openGround(30, 30));
    scene.dummy(centreOf({25, 22}));
    const Film film = scene.filmUntil(scene.add("ranger", centreOf({2, 2})), Shoot, 30);
    EXPECT_EQ(film.frames.back().state, Shoot);
    for (std::size_t n = 1; n < film.frames.size(); ++n) {
        const Vec2 move = film.frames[n].position - film.frames[n - 1].position;
        ASSERT_LT(std::min(std::abs(move.x), std::abs(move.y)), 0.05) << n;
    }
}

TEST(Ranger, ThoseAfterOnePlayerShareOneSearch) {
    Theatre scene(openGround(60, 60));
    scene.dummy(centreOf({30, 30}));
    std::vector<UnitHandle> rangers;
    rangers.reserve(100);
    for (int n = 0; n < 100; ++n) rangers.push_back(scene.add("ranger", centreOf({2 + n % 10 * 2, 2 + n / 10 * 2})));
    // A tick's work is about one search of this map.
    scene.run(0.1F);
    for (const UnitHandle ranger : rangers) ASSERT_EQ(scene.goalOf(ranger), centreOf({30, 30}));
}

TEST(Ranger, FromAfarItGoesRoundAWallThatTheHordeWouldBreak) {
    Drawing rows = openGround(80, 12);
    for (int y = 0; y < 11; ++y) rows[y][6] = 'W';
    Theatre scene(rows, {.rules = "kinds.wall.health = 1"});
    scene.dummy(centreOf({78, 0}));
    EXPECT_LT(scene.untilIn(scene.add("ranger", centreOf({1, 0})), Shoot, 60), never);
}

TEST(Ranger, IdlesWhileNoPlayerCanBeReached) {
    Theatre scene({"r.W..", //
                   "..W.d"});
    const UnitHandle ranger = scene.cast("ranger");
    EXPECT_EQ(scene.film(ranger, 2).states(), std::vector{Idle});
    scene.demolish({2, 0});
    EXPECT_LT(scene.untilIn(ranger, Shoot, 5), never);
}

TEST(Ranger, DodgesAnArrowFromAnySideEvenInTheActOfShooting) {
    for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
        Theatre scene(openGround(30, 30));
        const UnitHandle ranger = scene.add("ranger", middle);
        const Vec2 archer = middle - directionOf(degrees) * 280;
        scene.dummy(archer);
        scene.looseArrow(archer + directionOf(degrees) * 30, degrees);
        const Film film = scene.film(ranger, 2);
        EXPECT_EQ(film.states(), (std::vector{Idle, Shoot, Dodge, Pursue, Shoot}));
        EXPECT_EQ(scene[ranger].health, 6);
    }
}

TEST(Ranger, StepsToTheSideThatIsFree) {
    for (const int wallRow : {1, 3}) {
        Drawing rows = openGround(10, 5);
        rows[wallRow] = std::string(10, '#');
        Theatre scene(rows);
        const UnitHandle ranger = scene.add("ranger", centreOf({8, 2}));
        scene.looseArrow(centreOf({0, 2}), 0);
        scene.run(1);
        EXPECT_EQ(tileAt(scene[ranger].position).y, 4 - wallRow);
        EXPECT_EQ(scene[ranger].health, 6);
    }
}

TEST(Ranger, IgnoresArrowsThatAreNotHeadingForItDownALane) {
    const auto dodges = [](Vec2 offset, float degrees) {
        Theatre scene(openGround(30, 30));
        const UnitHandle ranger = scene.add("ranger", middle);
        scene.looseArrow(middle + offset, degrees);
        return scene.film(ranger, 1).secondsIn(Dodge) > 0;
    };
    EXPECT_TRUE(dodges({-100, 0}, 0));
    EXPECT_FALSE(dodges({-100, 0}, 180));
    EXPECT_FALSE(dodges({-100, -60}, 90));
    EXPECT_FALSE(dodges({-200, 30}, 0));
    EXPECT_FALSE(dodges({-200, -200}, 45));
}

TEST(Ranger, DoesNotDodgeAnArrowThatAWallWillStop) {
    Theatre scene({".......", //
                   "x...#r.", //
                   "......."});
    scene.looseArrow(scene.at('x'), 0);
    EXPECT_EQ(scene.film(scene.cast("ranger"), 1).states(), std::vector{Idle});
}

TEST(Ranger, DoesNotDodgeAnotherMonstersBolt) {
    Theatre scene({"..........", //
                   "c...r....d", //
                   ".........."});
    const UnitHandle ranger = scene.cast("ranger");
    EXPECT_EQ(scene.film(ranger, 2).states(), (std::vector{Idle, Shoot}));
    EXPECT_GT(scene.the("scout").attacks, 0);
}

TEST(Ranger, ACloseShotLandsAndSoDoesASecondUntilItCanDodgeAgain) {
    const auto healthAfter = [](std::initializer_list<float> waits, float range) {
        Theatre scene(openGround(30, 30));
        const UnitHandle ranger = scene.add("ranger", middle);
        for (const float wait : waits) {
            scene.looseArrow(scene[ranger].position - Vec2{range, 0}, 0);
            scene.run(wait);
        }
        return scene[ranger].health;
    };
    EXPECT_EQ(healthAfter({1}, 64), 3);
    EXPECT_EQ(healthAfter({0.7F, 1}, 200), 3);
    EXPECT_EQ(healthAfter({3, 1}, 200), 6);
}

} // namespace
} // namespace stockade
