#include "server/ai/minds.hpp"
#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using enum State;

constexpr const char* lastingCentre = "kinds.town_centre.health = 1e6";

float harmAt(Theatre& scene, Tile tile) {
    const Structure* structure = scene.world().structures.at(tile);
    return structure != nullptr ? structure->maxHealth - structure->health : never;
}

TEST(Swarmling, MarchesAtEightyToTheTownCentreAndAttacksIt) {
    Theatre scene({"........................", //
                   "x.........z...........C.", //
                   "........................"});
    scene.dummy(scene.at('x'));
    const Film film = scene.filmUntil(scene.cast("swarmling"), Attack, 10);
    EXPECT_EQ(film.states(), (std::vector{Idle, March, Attack}));
    EXPECT_NEAR(film.topSpeed(), 80, 0.1);
    EXPECT_GT(harmAt(scene, scene.tile('C')), 0);
}

TEST(Swarmling, WithNoTownCentreMarchesOnTheNearestPlayerAndWithNobodyStands) {
    Theatre scene({"x.............z..#.....y", //
                   "........................"});
    const UnitHandle swarmling = scene.cast("swarmling");
    EXPECT_EQ(scene.film(swarmling, 1).states(), std::vector{Idle});
    const UnitHandle farther = scene.dummy(scene.at('x'));
    const UnitHandle nearer = scene.dummy(scene.at('y'));
    EXPECT_LT(scene.until([&] { return scene.harmTo(nearer) > 0; }, 6), never);
    scene.remove(nearer);
    EXPECT_LT(scene.until([&] { return scene.harmTo(farther) > 0; }, 12), never);
}

TEST(Swarmling, ThreeHundredPassAGapOfOneTileWithoutPilingUp) {
    Drawing rows = openGround(60, 25);
    for (std::string& row : rows) row[20] = '#';
    rows[12][20] = '.', rows[12][50] = 'C';
    Theatre scene(rows, {.rules = lastingCentre});
    for (int n = 0; n < 300; ++n) scene.add("swarmling", centreOf({2 + n % 15, 2 + n / 15}));
    int waiting = 300;
    for (int second = 0; second < 60 && waiting > 0; ++second) {
        scene.run(1);
        waiting = 0;
        int crushed = 0;
        for (const Unit& unit : scene.world().units) {
            ASSERT_TRUE(fits(scene.world().grid, unit.position, unit.body()));
            waiting += unit.position.x < 21 * tileSize ? 1 : 0;
            for (const Unit& other : scene.world().units)
                crushed += &other > &unit && within(other.position, unit.position, unit.radius) ? 1 : 0;
        }
        ASSERT_LT(crushed, 8) << "pairs nearer than one radius, after " << second + 1 << " s";
    }
    EXPECT_EQ(waiting, 0);
}

TEST(Swarmling, AHordeTakesAnOpenGapAndElseBreaksTheWeakestWall) {
    const Drawing rows{"zz..W......", //
                       "zz..W....C.", //
                       "zz..W......", //
                       "....W......", //
                       "....W......", //
                       "....W......"};
    for (const bool sealed : {false, true}) {
        Theatre scene(rows);
        sealed ? scene.weaken({4, 5}, 10) : scene.demolish({4, 5});
        EXPECT_LT(scene.until([&] { return harmAt(scene, scene.tile('C')) > 0; }, 20), never);
        for (int y = 0; y < 5; ++y) EXPECT_EQ(harmAt(scene, {4, y}), 0);
    }
}

TEST(Swarmling, BuildingsThatSealTheWayAreBrokenLikeWalls) {
    Theatre scene({"zz..H.....", //
                   "zz......C.", //
                   "zz..Y....."},
                  {.rules = "kinds.house.health = 10\nkinds.swarmling.health = 1e6"});
    EXPECT_LT(scene.until([&] { return harmAt(scene, scene.tile('C')) > 0; }, 20), never);
    EXPECT_EQ(scene.count("house"), 0);
    EXPECT_EQ(harmAt(scene, scene.tile('Y')), 0);
}

TEST(Swarmling, GoesRoundAWallThatRisesBeforeIt) {
    Drawing rows = openGround(24, 7);
    rows[3][1] = 'z', rows[3][21] = 'C';
    Theatre scene(rows);
    scene.run(1);
    for (int y = 1; y < 7; ++y) scene.build("wall", {10, y});
    EXPECT_LT(scene.until([&] { return harmAt(scene, scene.tile('C')) > 0; }, 10), never);
    for (int y = 1; y < 7; ++y) EXPECT_EQ(harmAt(scene, {10, y}), 0);
}

TEST(WarlordsFury, QuickensItInTheLastThirdOfItsHealth) {
    Drawing rows = openGround(60, 9);
    rows[4][57] = 'C';
    Theatre scene(rows, {.rules = "kinds.warlord.minions = 1"});
    const UnitHandle warlord = scene.add("warlord", centreOf({3, 4}));
    const float third = scene[warlord].health * 0.34F;
    std::vector<float> speeds;
    for (int phase = 1; phase <= 3; ++phase) {
        speeds.push_back(scene.film(warlord, 3).topSpeed());
        if (phase < 3) scene.hit(warlord, third, {});
    }
    EXPECT_NEAR(speeds[1], speeds[0], 0.5);
    EXPECT_GT(speeds[2], 1.2 * speeds[0]);
}

TEST(WarlordsMinions, DoNotReturnInAHuntThoughOthersOfTheirKindDo) {
    Theatre scene(openGround(40, 9), {.rules = "kinds.warlord.minions = 5\nhunt.monster_return_seconds = 1"});
    const UnitHandle warlord = scene.add("warlord", centreOf({3, 4}));
    scene.add("swarmling", centreOf({30, 4}));
    scene.run(0.1F);
    scene.hit(warlord, scene[warlord].health * 0.34F, {});
    scene.run(3);
    ASSERT_EQ(scene.match.creatures(), 7);

    std::vector<UnitHandle> swarmlings;
    for (const Unit& unit : scene.world().units) {
        if (unit.handle != warlord) swarmlings.push_back(unit.handle);
    }
    for (const UnitHandle swarmling : swarmlings) scene.hit(swarmling, 1000, {});
    scene.run(3);
    EXPECT_EQ(scene.match.creatures(), 2);
}

/// Rules without the jobs that would take a spitter and a wisp off the march. wave_test.cpp has those.
const std::string noJobs = "kinds.spitter.siege_range = 0\nkinds.wisp.sight = 0\n";

class Wave : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(EveryMonster, Wave,
                         testing::Values("stalker", "spitter", "wisp", "scout", "ranger", "brute", "swarmling"),
                         [](const auto& test) { return test.param; });

TEST_P(Wave, WithNothingToReactToItMarchesOnTheTownCentreThroughWalls) {
    Theatre scene({"..........W.............", //
                   "x....#....W...........C.", //
                   "..........W............."},
                  {.rules = noJobs + "kinds.wall.health = 0.2"});
    const UnitHandle monster = scene.addToWave(GetParam(), scene.at('x'));
    EXPECT_EQ(scene.film(monster, 1).states(), (std::vector{Idle, March}));
    EXPECT_LT(scene.until([&] { return harmAt(scene, scene.tile('C')) > 0; }, 40), never);
}

TEST_P(Wave, ItTurnsOnVillagersAndBuildingsThatItPasses) {
    const Drawing rows{"......l...H.....................", //
                       "................................", //
                       "x.............................C.", //
                       "................................"};
    Theatre scene(rows, {.rules = noJobs + "kinds.lumberjack = {speed = 1, panic_speed = 1, health = 1}"});
    scene.addToWave(GetParam(), scene.at('x'));
    ASSERT_LT(scene.until([&] { return harmAt(scene, scene.tile('H')) > 0; }, 20), never);
    EXPECT_EQ(scene.count("lumberjack"), 0);
    EXPECT_EQ(harmAt(scene, scene.tile('C')), 0);
}

TEST_P(Wave, ItStillReactsToAPlayer) {
    Theatre scene({"..............................", //
                   "x.......y...................C.", //
                   ".............................."});
    const UnitHandle dummy = scene.dummy(scene.at('y'));
    scene.addToWave(GetParam(), scene.at('x'));
    EXPECT_LT(scene.until([&] { return scene.harmTo(dummy) > 0; }, 10), never);
}

TEST(Attackers, OneThatIsJostledOutOfReachStepsBackInWithoutAChangeOfState) {
    for (const char* kind : {"stalker", "brute", "swarmling"}) {
        Theatre scene({"x...y"});
        const UnitHandle dummy = scene.dummy(scene.at('y'));
        const UnitHandle monster = scene.add(kind, scene.at('x'));
        scene.untilIn(monster, Attack, 5);
        const float harm = scene.harmTo(dummy);
        scene.put(monster, scene[monster].position - Vec2{5, 0});
        EXPECT_EQ(scene.film(monster, 2).states(), std::vector{Attack}) << kind;
        EXPECT_GT(scene.harmTo(dummy), harm) << kind;
    }
}

TEST(Bodies, HaveARadiusOfTwelveUnlessTheirRoleNeedsAnother) {
    Theatre scene({"s.p.c.r.l.d"});
    for (const Unit& unit : scene.world().units) EXPECT_EQ(unit.radius, 12) << scene.match.rules()[unit.kind].name;
    EXPECT_EQ(scene.world().units.size(), 6U);
}

TEST(PlacedMonsters, LeaveTheVillageAlone) {
    Theatre scene({"s.p.w.c.r...", //
                   ".l........C.", //
                   "....H.......", //
                   "............"});
    scene.run(20);
    EXPECT_EQ(harmAt(scene, scene.tile('C')) + harmAt(scene, scene.tile('H')), 0);
    EXPECT_EQ(scene.the("lumberjack").health, 20);
}

TEST(PlacedMonsters, OneInsideRockMovesToTheNearestFreeSpotWithAWarning) {
    Level level = drawnLevel({"..#####."});
    level.objects.push_back({"stalker", centreOf({5, 0})});
    const Match match(setupOf(level));
    EXPECT_EQ(match.trace().at(0).position, centreOf({7, 0}));
    ASSERT_EQ(match.warnings().size(), 1U);
    EXPECT_NE(match.warnings()[0].find("stalker"), std::string::npos);
}

TEST(Navigation, GatesPassFriendsOnly) {
    Theatre village({"M.l.G..T", //
                     "....#..."});
    EXPECT_LT(village.untilIn(village.cast("lumberjack"), Chop, 5), never);

    Theatre outside({"s...G..x"});
    const UnitHandle stalker = outside.cast("stalker");
    outside.hit(stalker, 1, outside.at('x'));
    EXPECT_GT(outside.film(stalker, 15).nearestTo(outside.at('G')), 27.9);
}

TEST(Navigation, NothingSlipsBetweenDiagonalWalls) {
    Theatre scene({"zzzz#", //
                   "zsr#.", //
                   "bc#..", //
                   "p#...", //
                   "#...d"});
    scene.run(20);
    EXPECT_EQ(scene.the("dummy").health, 100);
    for (const Unit& unit : scene.world().units)
        EXPECT_TRUE(unit.isPlayer() || unit.position.x + unit.position.y < 5 * tileSize);
}

TEST(Navigation, ALargeBodyTakesOnlyAGapThatItFits) {
    const Drawing rows{"......#.......", //
                       ".x...........d", //
                       "......#.......", //
                       "......#.......", //
                       "..............", //
                       "..............", //
                       ".............."};
    for (const char* kind : {"brute", "swarmling"}) {
        Theatre scene(rows, {.rules = "kinds.brute = {radius = 30, aggro_gap = 500}\nkinds.swarmling.radius = 30"});
        const Film film = scene.filmUntil(scene.add(kind, scene.at('x')), Attack, 20);
        EXPECT_EQ(film.frames.back().state, Attack) << kind;
        EXPECT_LT(film.nearestTo(centreOf({6, 5})), 20) << kind;
    }
}

TEST(Navigation, TheWarlordIsThreeTilesWide) {
    Theatre scene({"......#........", //
                   "..x............", //
                   ".............C.", //
                   "......#........", //
                   "...............", //
                   "......y........", //
                   "..............."});
    EXPECT_LT(scene.film(scene.addToWave("warlord", scene.at('x')), 8).nearestTo(scene.at('y')), 6);
}

TEST(Navigation, AWarlordThatFitsThroughNoGapPacesAndLetsOthersBy) {
    Theatre scene({"..........#.......", //
                   "..........#.......", //
                   "x...............C.", //
                   "..........#.......", //
                   "..........#......."});
    const UnitHandle warlord = scene.addToWave("warlord", centreOf({8, 2}));
    scene.addToWave("brute", scene.at('x'));
    const Film film = scene.film(warlord, 30);
    EXPECT_EQ(film.states().back(), Wander);
    EXPECT_GT(film.walked(), 600);
    EXPECT_GT(harmAt(scene, scene.tile('C')), 0);
}

TEST(Navigation, AWarlordWithNowhereToMarchStillBreaksOutOfWalls) {
    Theatre scene({"...W....", //
                   ".x.W....", //
                   "...W...."});
    EXPECT_GT(scene.film(scene.add("warlord", scene.at('x')), 30).farthestFrom(scene.at('x')), 2 * tileSize);
}

TEST(Navigation, AWalkerChangesRouteWhenAWallRisesAndOtherwiseOnlyForAClearGain) {
    Drawing rows = openGround(24, 17);
    for (int y = 0; y < 16; ++y) rows[y][12] = 'W';
    rows[0][0] = 'M', rows[2][4] = 'l', rows[2][20] = 'T';
    const auto crossesAtRow = [&](const std::function<void(Theatre&)>& change) {
        Theatre scene(rows);
        const UnitHandle lumberjack = scene.cast("lumberjack");
        scene.run(0.5F);
        change(scene);
        scene.until([&] { return tileAt(scene[lumberjack].position).x == 12; }, 20);
        return tileAt(scene[lumberjack].position).y;
    };
    EXPECT_EQ(crossesAtRow([](Theatre& scene) { scene.demolish({12, 14}); }), 16);
    EXPECT_EQ(crossesAtRow([](Theatre& scene) { scene.demolish({12, 4}); }), 4);
    EXPECT_EQ(crossesAtRow([](Theatre& scene) {
                  scene.demolish({12, 14});
                  scene.build("wall", {12, 16});
              }),
              14);
}

TEST(Navigation, AWalkerThatIsPutOffItsPathFindsANewOne) {
    Theatre scene({"M.l..........T", //
                   "..............", //
                   "...########...", //
                   ".....x.#......"});
    const UnitHandle lumberjack = scene.cast("lumberjack");
    scene.run(0.5F);
    scene.put(lumberjack, scene.at('x'));
    EXPECT_LT(scene.untilIn(lumberjack, Chop, 15), never);
}

TEST(Navigation, AWalkerGetsPastOneWhoRestsInTheBendOfACorridor) {
    for (const char* kind : {"ranger", "brute", "swarmling"}) {
        Theatre scene({"x.p", //
                       "##.", //
                       "##.", //
                       "##.", //
                       "d.."},
                      {.rules = "kinds.spitter.wake_gap = 0"});
        scene.add(kind, scene.at('x'));
        EXPECT_LT(scene.until([&] { return scene.the("dummy").health < 100; }, 8), never) << kind;
    }
}

TEST(Navigation, ALargeMapsFlowFieldIsBuiltAcrossTicks) {
    Drawing rows = openGround(200, 200);
    rows[100][100] = 'C', rows[0][0] = 'z';
    Theatre scene(rows);
    const UnitHandle swarmling = scene.cast("swarmling");
    EXPECT_EQ(scene.film(swarmling, 0.1F).walked(), 0);
    EXPECT_GT(scene.film(swarmling, 1).walked(), 30);
}

TEST(Navigation, TheWarlordsMapsAreReadyBeforeTheFirstNight) {
    Theatre scene({"........", //
                   ".C.....L", //
                   "....@..."},
                  {.mode = Mode::Survival});
    Minds minds(scene.world());
    minds.addNewcomers(scene.world());
    const Body warlord{44, Mover::Monster};
    EXPECT_EQ(minds.walkMaps()[warlord].margin(), 1);
}

TEST(Navigation, SearchesAreSpreadOverTicksAndAllAreAnswered) {
    Drawing rows = openGround(101, 101);
    for (int y = 1; y < 100; y += 2) {
        for (int x = 1 + y / 2 % 2; x < 100; x += 3) rows[y][x] = '#';
    }
    Theatre scene(rows);
    std::vector<UnitHandle> stalkers;
    for (int n = 0; n < 100; ++n) {
        stalkers.push_back(scene.add("stalker", centreOf({n / 10 * 2, n % 10 * 2})));
        scene.hit(stalkers.back(), 1, centreOf({100, 100}));
    }
    const auto answered = [&] {
        return std::count_if(stalkers.begin(), stalkers.end(), [&](UnitHandle one) { return scene.goalOf(one); });
    };
    scene.step();
    EXPECT_LT(answered(), 50);
    EXPECT_LT(scene.until([&] { return answered() == 100; }, 5), never);
}

} // namespace
} // namespace stockade
