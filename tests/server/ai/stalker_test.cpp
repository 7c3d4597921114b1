#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using enum State;

constexpr Vec2 middle{640, 640};

/// What a stalker that faces east does first, with a dummy at that distance and angle.
State firstReaction(float away, float degrees, float health = 10) {
    Theatre scene(openGround(40, 40));
    const UnitHandle stalker = scene.add("stalker", middle, 0, health);
    scene.dummy(middle + directionOf(degrees) * away);
    scene.step();
    return scene[stalker].state;
}

/// The health that a hurt stalker with its back to a dummy regains in two seconds.
float regained(const Drawing& rows, float away) {
    Theatre scene(rows);
    const UnitHandle stalker = scene.add("stalker", {48, 16}, 180, 6);
    scene.dummy({48 + away, 16});
    scene.run(2);
    return scene[stalker].health - 6;
}

TEST(Stalker, HasTenHealthAndABodyOfTwelvePixels) {
    Theatre scene({"s"});
    EXPECT_EQ(scene.the("stalker").health, 10);
    EXPECT_EQ(scene.the("stalker").radius, 12);
}

TEST(Stalker, SeesThreeHundredPixelsWithinANinetyDegreeCone) {
    EXPECT_EQ(firstReaction(298, 0), Chase);
    EXPECT_EQ(firstReaction(302, 0), Roam);
    EXPECT_EQ(firstReaction(200, 44), Chase);
    EXPECT_EQ(firstReaction(200, -44), Chase);
    EXPECT_EQ(firstReaction(200, 46), Roam);
    EXPECT_EQ(firstReaction(200, -46), Roam);
    EXPECT_EQ(firstReaction(30, 180), Roam);
}

TEST(Stalker, SeesOverWaterButNotThroughWallsOrBetweenDiagonalOnes) {
    const auto reaction = [](const Drawing& rows) {
        Theatre scene(rows);
        scene.the("stalker").facing = angleOf(scene.at('d') - scene.at('s'));
        scene.step();
        return scene.the("stalker").state;
    };
    EXPECT_EQ(reaction({"s.~.d"}), Chase);
    for (const char* row : {"s.#.d", "s.W.d", "s.G.d", "s.T.d"}) EXPECT_EQ(reaction({row}), Roam) << row;
    EXPECT_EQ(reaction({"s#", "#d"}), Roam);
}

TEST(Stalker, RoamsFromGoalToGoalWithinFiveHundredPixelsOfHome) {
    Theatre scene(openGround(40, 40));
    const UnitHandle stalker = scene.add("stalker", middle);
    std::vector<Vec2> goals;
    float farthest = 0;
    for (int look = 0; look < 600; ++look) {
        const Film film = scene.film(stalker, 0.5F);
        ASSERT_EQ(film.frames.back().state, Roam);
        ASSERT_LT(film.topSpeed(), 60.1);
        const auto goal = scene.goalOf(stalker);
        if (!goal || (!goals.empty() && *goal == goals.back())) continue;
        goals.push_back(*goal);
        farthest = std::max(farthest, distance(*goal, middle));
    }
    EXPECT_GT(goals.size(), 28U) << "more than a new goal every 20 s would give";
    EXPECT_GT(farthest, 470);
    EXPECT_LE(farthest, 500);
}

TEST(Stalker, GivesUpARoamingGoalAfterTwentySeconds) {
    Theatre scene(openGround(40, 40), {.rules = "kinds.stalker.speed = 1"});
    const UnitHandle stalker = scene.add("stalker", middle);
    scene.run(0.1F);
    const Vec2 goal = scene.goalOf(stalker).value();
    EXPECT_NEAR(scene.until([&] { return scene.goalOf(stalker).value_or(goal) != goal; }, 30), 19.9, 0.1);
}

TEST(Stalker, RoamsOnlyToPointsThatItCanReach) {
    Theatre scene({"....#........", //
                   ".s..#........", //
                   "....#........"});
    const UnitHandle stalker = scene.cast("stalker");
    float walked = 0;
    for (int look = 0; look < 60; ++look) {
        walked += scene.film(stalker, 0.5F).walked();
        for (const DebugShape& figure : scene.study(stalker).shapes) {
            ASSERT_TRUE(figure.shape != DebugShape::Shape::Spot || figure.at.x < 4 * tileSize);
        }
    }
    EXPECT_GT(walked, 300);
}

TEST(Stalker, WithNoFreePointToRoamToItStands) {
    Theatre scene({"###", "#s#", "###"});
    const Film film = scene.film(scene.cast("stalker"), 5);
    EXPECT_EQ(film.walked(), 0);
    EXPECT_EQ(film.frames.back().state, Roam);
}

TEST(Stalker, ChasesAtSixtyPixelsASecondAndAttacksFromFifty) {
    Theatre scene(openGround(40, 40));
    const UnitHandle stalker = scene.add("stalker", middle);
    const UnitHandle dummy = scene.dummy(middle + Vec2{290, 0});
    EXPECT_NEAR(scene.untilIn(stalker, Attack, 10), 4, 0.05);
    EXPECT_NEAR(distance(scene[stalker].position, scene[dummy].position), 49.5, 0.6);
    EXPECT_EQ(scene.harmTo(dummy), 5);
    for (const float harm : {10.0F, 15.0F, 20.0F}) {
        EXPECT_NEAR(scene.until([&] { return scene.harmTo(dummy) == harm; }, 2), 1, 0.01);
    }
}

TEST(Stalker, SearchesWhereItLastSawThePlayerTurnsTheWayTheyWentAndGivesUp) {
    Theatre scene(openGround(40, 40));
    const UnitHandle stalker = scene.add("stalker", middle);
    const PlayerId player = scene.join(middle + Vec2{200, -50});
    PlayerInput southward{.moveY = 127};
    southward.setAim(270); // It is the way they go that counts, not the way they look.
    scene.hold(player, southward);
    scene.run(1.0F / 3);
    const Vec2 lastSeen = scene[player].position;
    scene.command(player, SetAway{true});
    scene.step();
    EXPECT_EQ(scene[stalker].state, Search);
    EXPECT_LT(scene.until([&] { return within(scene[stalker].position, lastSeen, 3); }, 4), never);

    const Film looking = scene.filmUntil(stalker, Roam, 5);
    EXPECT_NEAR(looking.secondsIn(Search), 3, 0.05);
    EXPECT_NEAR(looking.frames[20].facing - looking.frames[8].facing, 150 * 0.2, 0.1);
    EXPECT_NEAR(looking.frames[120].facing, 90, 0.1);
    EXPECT_LT(looking.farthestFrom(lastSeen), 5);
}

TEST(Stalker, FindsAPlayerWhoWentRoundACorner) {
    Theatre scene({"s.....x.", //
                   "######..", //
                   "######..", //
                   "######..", //
                   "######.."});
    const UnitHandle stalker = scene.cast("stalker");
    scene.hold(scene.join(scene.at('x')), {.moveY = 127});
    const Film film = scene.filmUntil(stalker, Attack, 10);
    EXPECT_GT(film.secondsIn(Search), 2);
    EXPECT_EQ(film.secondsIn(Roam), 0);
    EXPECT_EQ(film.frames.back().state, Attack);
}

TEST(Stalker, AnyHitTellsItWhereTheAttackerStands) {
    Theatre scene(openGround(40, 40));
    const UnitHandle stalker = scene.add("stalker", middle);
    const Vec2 archer = middle - Vec2{450, 0};
    scene.hit(stalker, 1, archer);
    scene.run(0.1F);
    EXPECT_EQ(scene[stalker].state, Search);
    EXPECT_EQ(scene.goalOf(stalker), archer);
}

TEST(Stalker, FleesBelowFiveHealthAndAtExactlyFiveStillFights) {
    EXPECT_EQ(firstReaction(100, 0, 5), Chase);
    EXPECT_EQ(firstReaction(40, 0, 5), Attack);
    EXPECT_EQ(firstReaction(100, 0, 4.9F), Flee);
}

TEST(Stalker, RunsAtNinetyToTheNearestCoverAndHealsThere) {
    Theatre scene({"..............", //
                   "..........##..", //
                   "..............", //
                   "d....x........", //
                   "..............", //
                   ".......#......", //
                   ".......#......", //
                   ".............."});
    const UnitHandle stalker = scene.add("stalker", scene.at('x'), 90, 1);
    const Film flight = scene.film(stalker, 3.5F);
    EXPECT_NEAR(flight.topSpeed(), 90, 0.1);
    EXPECT_EQ(flight.states(), (std::vector{Idle, Flee}));
    EXPECT_FALSE(hasLineOfSight(scene.world().grid, scene.at('d'), scene[stalker].position));
    EXPECT_LT(distance(scene[stalker].position, centreOf({8, 6})), 40);
    const Film rest = scene.filmUntil(stalker, Roam, 15);
    EXPECT_EQ(rest.states(), (std::vector{Flee, Recover, Roam}));
    EXPECT_NEAR(rest.secondsIn(Recover), 5 / 0.75, 0.05);
    EXPECT_LT(rest.walked(), 2);
}

TEST(Stalker, WoundedBesideARockItGetsBehindItWithoutDithering) {
    Drawing rows = openGround(15, 15);
    for (int y = 6; y <= 8; ++y) rows[y].replace(6, 3, "###");
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        Theatre scene(rows);
        const Grid& grid = scene.world().grid;
        const Vec2 start = Vec2{192, 192} + Vec2{random.between(-40, 40), random.between(-40, 40)};
        const float facing = random.between(150, 300);
        const Vec2 player = start + directionOf(facing) * 49;
        const Body body{12, Mover::Monster};
        if (!fits(grid, start, body) || !walkable(grid, start, player, body)) continue;
        scene.dummy(player);
        const UnitHandle stalker = scene.add("stalker", start, facing, 2);
        const float hidden = scene.until([&] { return !hasLineOfSight(grid, player, scene[stalker].position); }, 6);
        EXPECT_LT(hidden, 3) << "from " << testing::PrintToString(start) << ", facing " << facing;
    }
}

TEST(Stalker, CrossesOpenGroundToCoverInAStraightLine) {
    Drawing rows = openGround(20, 12);
    rows[3][10] = '#';
    Theatre scene(rows);
    scene.dummy(centreOf({1, 3}));
    const UnitHandle stalker = scene.add("stalker", centreOf({5, 7}), 0, 1);
    scene.run(0.1F);
    const std::vector<Vec2> path = scene.study(stalker).path;
    ASSERT_FALSE(path.empty());
    EXPECT_LE(path.size(), 2U);
}

TEST(Stalker, DoesNotRunPastThePlayerToCover) {
    Drawing rows = openGround(40, 21);
    rows[9][8] = rows[10][8] = rows[11][8] = '#';
    Theatre scene(rows);
    scene.dummy(centreOf({10, 10}));
    const UnitHandle stalker = scene.add("stalker", centreOf({12, 10}), 180, 2);
    scene.run(3);
    EXPECT_GT(scene[stalker].position.x, centreOf({17, 10}).x);
}

TEST(Stalker, TakesCoverOnlyWithinFourHundredPixelsOfThePlayer) {
    const auto makesForCover = [](float playerToCover) {
        Drawing rows = openGround(30, 15);
        rows[7][20] = '#';
        Theatre scene(rows);
        scene.dummy(centreOf({21, 7}) - Vec2{playerToCover, 0});
        const UnitHandle stalker = scene.add("stalker", centreOf({17, 4}), 0, 1);
        scene.run(0.1F);
        return scene.goalOf(stalker).has_value();
    };
    EXPECT_TRUE(makesForCover(395));
    EXPECT_FALSE(makesForCover(405));
}

TEST(Stalker, WithNoCoverRunsDirectlyAway) {
    Theatre scene(openGround(40, 40));
    const Vec2 player = middle - directionOf(25) * 100;
    scene.dummy(player);
    const UnitHandle stalker = scene.add("stalker", middle, 205, 2);
    scene.run(3);
    EXPECT_NEAR(angleOf(scene[stalker].position - player), 25, 2);
    EXPECT_GT(distance(scene[stalker].position, middle), 180);
}

TEST(Stalker, RunsFromAnArcherWhoIsTooFarToStopItHealing) {
    Theatre scene(openGround(40, 40));
    const UnitHandle stalker = scene.add("stalker", middle, 0, 5);
    scene.hit(stalker, 3, middle - Vec2{450, 0});
    scene.run(2);
    EXPECT_GT(scene[stalker].position.x, middle.x + 150);
}

TEST(Stalker, StrikesAsItFleesOnlyAPlayerWhomItSeesWithinFiftyPixels) {
    const auto harm = [](float away, float facing) {
        Theatre scene(openGround(40, 40));
        const UnitHandle dummy = scene.dummy(middle + Vec2{away, 0});
        const UnitHandle stalker = scene.add("stalker", middle, facing, 2);
        EXPECT_EQ(scene.film(stalker, 2).states(), (std::vector{Idle, Flee}));
        return scene.harmTo(dummy);
    };
    EXPECT_EQ(harm(48, 0), 5);
    EXPECT_EQ(harm(52, 0), 0);
    EXPECT_EQ(harm(48, 180), 0);
}

TEST(Stalker, CorneredItFightsBack) {
    Theatre scene({"########", //
                   "#..x.y..", //
                   "########"});
    const UnitHandle stalker = scene.add("stalker", scene.at('x'), 180, 2);
    const UnitHandle dummy = scene.dummy(scene.at('y'));
    scene.step();
    EXPECT_EQ(scene[stalker].state, Flee);
    scene.run(8);
    EXPECT_EQ(scene[stalker].state, Attack);
    EXPECT_GE(scene.harmTo(dummy), 20);
}

TEST(Stalker, FoundInHidingItPicksNewCover) {
    Theatre scene({"..................", //
                   ".......y..........", //
                   "..................", //
                   "..................", //
                   "d.....#x..........", //
                   "..................", //
                   "..........##......", //
                   "..................", //
                   ".................."});
    const UnitHandle stalker = scene.add("stalker", scene.at('x'), 0, 1);
    EXPECT_LT(scene.film(stalker, 1).walked(), 1);
    scene.put(scene.cast("dummy"), scene.at('y'));
    EXPECT_GT(scene.film(stalker, 3.5F).walked(), 20);
    EXPECT_EQ(scene[stalker].state, Flee);
    EXPECT_FALSE(hasLineOfSight(scene.world().grid, scene.at('y'), scene[stalker].position));
}

TEST(Stalker, HidesFromEveryPlayerAtOnce) {
    Theatre scene({"............", //
                   "......##....", //
                   "......#.....", //
                   "............", //
                   "d..#x.......", //
                   "............", //
                   "............", //
                   "....y......."});
    scene.dummy(scene.at('y'));
    const UnitHandle stalker = scene.add("stalker", scene.at('x'), 0, 1);
    scene.run(0.1F);
    const Vec2 cover = scene.goalOf(stalker).value();
    EXPECT_FALSE(hasLineOfSight(scene.world().grid, scene.at('d'), cover) ||
                 hasLineOfSight(scene.world().grid, scene.at('y'), cover));
}

TEST(Stalker, HealsOnlyWhileEveryPlayerIsOutOfSightOrOverFourHundredPixelsAway) {
    EXPECT_EQ(regained(openGround(20, 1), 398), 0);
    EXPECT_NEAR(regained(openGround(20, 1), 402), 1.5, 0.01);
    EXPECT_NEAR(regained({"..#....."}, 100), 1.5, 0.01);

    Theatre scene({"d#x......d"});
    const UnitHandle stalker = scene.add("stalker", scene.at('x'), 180, 6);
    EXPECT_EQ(scene.film(stalker, 2).states(), (std::vector{Idle, Recover}));
    EXPECT_EQ(scene[stalker].health, 6);
}

TEST(Stalker, TurnsAtMost210DegreesASecondAndOnTheSpotIfNeedBe) {
    Theatre scene({".........x"});
    const UnitHandle stalker = scene.add("stalker", scene.at('x'), 0);
    scene.hit(stalker, 1, centreOf({0, 0}));
    const Film turning = scene.film(stalker, 0.6F);
    EXPECT_NEAR(turning.topTurnRate(), 210, 0.1);
    EXPECT_EQ(turning.walked(), 0);
    EXPECT_GT(scene.film(stalker, 2).walked(), 90);
}

TEST(Stalker, LooksThirtyPixelsAheadForWalls) {
    Theatre scene(openGround(20, 1));
    scene.dummy(centreOf({10, 0}));
    const UnitHandle stalker = scene.add("stalker", centreOf({16, 0}), 0, 2);
    scene.untilIn(stalker, Search, 5);
    // It has run to the dead end, and turned at bay where every feeler touched.
    EXPECT_NEAR(20 * tileSize - 12 - scene[stalker].position.x, 29, 1.5);
}

TEST(Stalker, TakesASearchedPathWhereSteeringWouldTrapIt) {
    Theatre scene({"............", //
                   "...####.....", //
                   "......#.....", //
                   "....s.#..x..", //
                   "......#.....", //
                   "...####.....", //
                   "............"});
    const UnitHandle stalker = scene.cast("stalker");
    scene.hit(stalker, 1, scene.at('x'));
    const Film film = scene.film(stalker, 12);
    EXPECT_LT(film.nearestTo(scene.at('x')), 4);
    EXPECT_LT(film.topTurnRate(), 210.1);
}

TEST(Stalker, PushedBehindARockItSeeksANewPathAtOnce) {
    Theatre scene({"s.........x", //
                   "...###.....", //
                   "....y#.....", //
                   "...###....."});
    const UnitHandle stalker = scene.cast("stalker");
    scene.hit(stalker, 1, scene.at('x'));
    scene.run(0.1F);
    scene.put(stalker, scene.at('y'));
    // Turning about takes 0.86 s.
    EXPECT_LT(scene.until([&] { return scene[stalker].position.x < scene.at('y').x - 16; }, 5), 1.5);
}

TEST(Stalker, WatchesFromTheBankAPlayerWhomItCannotReach) {
    Theatre scene({"s...~~.d"});
    const Film film = scene.film(scene.cast("stalker"), 6);
    EXPECT_EQ(film.states(), (std::vector{Idle, Chase}));
    EXPECT_GT(film.frames.back().position.x, 3 * tileSize);
}

} // namespace
} // namespace stockade
