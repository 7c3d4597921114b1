#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using enum State;

/// A ring of walls about the middle of a field, so many tiles out, with a town centre inside.
Drawing sealedVillage(int reach) {
    const int side = 2 * reach + 17;
    Drawing rows = openGround(side, side);
    for (int n = 8; n <= side - 9; ++n) rows[8][n] = rows[side - 9][n] = rows[n][8] = rows[n][side - 9] = 'W';
    rows[side / 2][side / 2] = 'C';
    return rows;
}

float healthAt(Theatre& scene, Tile tile) { return scene.stands(tile) ? scene.world().structures.at(tile)->health : 0; }

int wallsHarmed(Theatre& scene) {
    int harmed = 0;
    for (const Structure& wall : scene.world().structures)
        harmed += wall.isBarrier() && wall.health < wall.maxHealth ? 1 : 0;
    return harmed;
}

int woodOf(Theatre& scene, UnitHandle lumberjack) { return scene.world().detailsOf(scene[lumberjack]).load; }

/// A monster that stays where it is put, at that gap from a unit.
UnitHandle menace(Theatre& scene, UnitHandle unit, float gap, float degrees) {
    return scene.add("spitter", scene[unit].position + directionOf(degrees) * (gap + 24));
}

TEST(Brute, StraysButDriftsTowardTheVillage) {
    Drawing rows = openGround(120, 60);
    rows[30][115] = 'C';
    for (const std::uint64_t seed : {1, 2, 3, 4}) {
        Theatre scene(rows, {.seed = seed});
        const Vec2 start = centreOf({30, 30});
        const Film film = scene.film(scene.add("brute", start), 100);
        EXPECT_EQ(film.states(), (std::vector{Idle, Wander}));
        const float gained = film.frames.back().position.x - start.x;
        EXPECT_GT(gained, 0.15 * film.walked());
        EXPECT_LT(gained, 0.85 * film.walked());
    }
}

TEST(Brute, TurnsAggroOnTheNearestBuildingOrPersonInRange) {
    const auto firstVictim = [](const char* row) {
        Theatre scene({row, std::string(std::string_view(row).size(), '.')});
        const UnitHandle brute = scene.cast("brute");
        scene.run(0.2F);
        return scene[brute].state == Aggro ? scene.study(brute).variables.at(0) : "nobody";
    };
    EXPECT_EQ(firstVictim("H..b....d"), "target: house");
    EXPECT_EQ(firstVictim("H.....b.d"), "target: dummy");
    EXPECT_EQ(firstVictim("d....b..l"), "target: lumberjack");
    EXPECT_EQ(firstVictim("H.........b........d"), "nobody");
    EXPECT_EQ(firstVictim("W.b.G.T"), "nobody");
}

TEST(Brute, DrainsOneBuildingAfterAnotherOnContactAndThenWanders) {
    Theatre scene({"b...H...M..", //
                   "..........."});
    const UnitHandle brute = scene.cast("brute");
    ASSERT_LT(scene.until([&] { return healthAt(scene, scene.tile('H')) < 150; }, 5), never);
    EXPECT_EQ(scene[brute].state, Attack);
    EXPECT_LT(4 * tileSize - scene[brute].position.x - scene[brute].radius, 6);
    const Film film = scene.filmUntil(brute, Wander, 90);
    EXPECT_EQ(film.states(), (std::vector{Attack, Aggro, Attack, Wander}));
    EXPECT_EQ(scene.count("house") + scene.count("sawmill"), 0);
    EXPECT_GT(scene.film(brute, 3).walked(), 30);
}

TEST(Brute, FollowsATargetThatWalksOffAndChoosesAgainWhenItVanishes) {
    Theatre scene({"b.x...y...H.", //
                   "............"});
    const UnitHandle brute = scene.cast("brute");
    const UnitHandle dummy = scene.dummy(scene.at('x'));
    ASSERT_LT(scene.untilIn(brute, Attack, 3), never);
    scene.put(dummy, scene.at('y'));
    EXPECT_EQ(scene.film(brute, 4).states(), (std::vector{Attack, Aggro, Attack}));
    EXPECT_LT(distance(scene[brute].position, scene.at('y')), 35);
    scene.remove(dummy);
    scene.run(5);
    EXPECT_LT(healthAt(scene, scene.tile('H')), 150);
}

TEST(Brute, GivesUpOnAPlayerWhoOutrunsItButNotOnOneWhoIsALongWayRound) {
    Theatre open({"b.x......................."});
    open.hold(open.join(open.at('x')), {.moveX = 127});
    EXPECT_EQ(open.film(open.cast("brute"), 4).states().back(), Wander);

    Theatre bend({"b...............", //
                  "###############.", //
                  "d..............."});
    EXPECT_LT(bend.filmUntil(bend.cast("brute"), Attack, 30).secondsIn(Wander), 0.2);
    EXPECT_EQ(bend.the("brute").state, Attack);
}

TEST(Brute, WalksRoundWallsThatDoNotBarItsWay) {
    Theatre scene({"b.W.H.", //
                   "..G...", //
                   "..W...", //
                   "......"});
    scene.weaken(scene.tile('W'), 1);
    scene.run(12);
    EXPECT_LT(healthAt(scene, scene.tile('H')), 150);
    EXPECT_TRUE(scene.stands(scene.tile('W'))) << "though breaking it would be quicker";
    EXPECT_EQ(wallsHarmed(scene), 1);
}

TEST(Brute, BreaksIntoASealedVillageAtItsCheapestPoint) {
    for (const bool inWave : {false, true}) {
        for (const Tile weak : {Tile{13, 8}, Tile{16, 12}, Tile{10, 16}}) {
            Theatre scene(sealedVillage(4));
            scene.weaken(weak, 20);
            const int walls = scene.count("wall");
            inWave ? scene.addToWave("brute", centreOf({1, 12})) : scene.add("brute", centreOf({6, 12}));
            ASSERT_LT(scene.until([&] { return healthAt(scene, scene.tile('C')) < 2000; }, 90), never);
            EXPECT_FALSE(scene.stands(weak));
            EXPECT_EQ(scene.count("wall"), walls - 1);
            EXPECT_EQ(wallsHarmed(scene), 0);
        }
    }
}

TEST(Brute, PrefersOneWallToTwoAndBreaksBothWhereItMust) {
    Theatre thinPlace({"..WW...", //
                       "b.WW.H.", //
                       "..WW...", //
                       "..W....", //
                       "..WW..."});
    thinPlace.run(25);
    EXPECT_FALSE(thinPlace.stands({2, 3}));
    EXPECT_EQ(thinPlace.count("wall"), 8);

    Theatre thick({"b.WG.d"});
    EXPECT_LT(thick.until([&] { return thick.the("dummy").health < 100; }, 40), never);
}

TEST(Brute, BreaksInWhereTheWallsKeepEveryBuildingOutOfRange) {
    Theatre scene(sealedVillage(12));
    scene.add("brute", centreOf({5, 20}));
    EXPECT_LT(scene.until([&] { return healthAt(scene, scene.tile('C')) < 2000; }, 60), never);
}

TEST(Brute, BreaksTheGateInWhichAPlayerStands) {
    Theatre scene({"b.G.."});
    const UnitHandle dummy = scene.dummy(scene.at('G') + Vec2{12, 0});
    EXPECT_LT(scene.until([&] { return scene.harmTo(dummy) > 0; }, 20), never);
}

TEST(Lumberjack, FellsDeliversToTheNearestSawmillAndGoesAgain) {
    Theatre scene({"M.........M...l...T", //
                   "..................."});
    const UnitHandle lumberjack = scene.cast("lumberjack");
    const int stock = scene.match.standing().wood;
    const Film outward = scene.filmUntil(lumberjack, Deliver, 15);
    EXPECT_EQ(outward.states(), (std::vector{Idle, ToTree, Chop, Deliver}));
    const int load = woodOf(scene, lumberjack);
    EXPECT_GT(load, 0);
    EXPECT_EQ(scene.match.standing().wood, stock);
    scene.untilIn(lumberjack, ToTree, 10);
    EXPECT_EQ(scene.match.standing().wood, stock + load);
    EXPECT_EQ(tileAt(scene[lumberjack].position).x, 12);

    EXPECT_LT(scene.untilIn(lumberjack, Idle, 60), never);
    EXPECT_EQ(scene.count("tree"), 0);
    EXPECT_EQ(scene.match.standing().wood, stock + 10);
    EXPECT_EQ(scene.film(lumberjack, 5).states(), std::vector{Idle});
    scene.build("tree", {17, 0});
    EXPECT_LT(scene.untilIn(lumberjack, Chop, 6), never);
}

TEST(Lumberjack, CarriesWoodPastTheTownCentreToASawmill) {
    Theatre scene({"M...........", //
                   "........C...", //
                   "............", //
                   "..........lT"});
    const UnitHandle lumberjack = scene.cast("lumberjack");
    scene.untilIn(lumberjack, Deliver, 10);
    scene.untilOutOf(lumberjack, Deliver, 10);
    EXPECT_EQ(tileAt(scene[lumberjack].position).x, 2);
}

TEST(Lumberjack, TakesTheNearestReachableTreeThatNobodyHasClaimed) {
    Theatre scene({"T#l...T...T...T", //
                   "##l............", //
                   "M..............", //
                   "..............."});
    scene.run(5);
    EXPECT_EQ(healthAt(scene, {0, 0}), 10);
    EXPECT_LT(healthAt(scene, {6, 0}), 10);
    EXPECT_LT(healthAt(scene, {10, 0}), 10);
    EXPECT_EQ(healthAt(scene, {14, 0}), 10);
}

TEST(Lumberjack, TakesAnotherTreeWhenItsOwnIsFelledOrWalledOff) {
    Theatre scene({"M.l.....T....T...T", //
                   ".................."});
    const UnitHandle lumberjack = scene.cast("lumberjack");
    scene.run(0.5F);
    scene.demolish({8, 0});
    scene.run(0.5F);
    for (const Tile tile : {Tile{12, 0}, Tile{14, 0}}) scene.build("wall", tile);
    scene.build("wall", {13, 1});
    EXPECT_LT(scene.untilIn(lumberjack, Idle, 2), never);
    scene.demolish({13, 1});
    EXPECT_LT(scene.untilIn(lumberjack, Chop, 10), never);
}

TEST(Lumberjack, OneWhoChopsInAPassageLetsAnotherBy) {
    Theatre scene({"M....l..l.T", //
                   "..###T#####"});
    scene.run(12);
    EXPECT_GE(scene.match.standing().wood, 10);
}

TEST(Lumberjack, PanicsAtAMonsterWithinAGapOfFiftyEvenInMidChop) {
    for (const float gap : {49.0F, 51.0F}) {
        Theatre scene({"M.......lT", //
                       ".........."});
        const UnitHandle lumberjack = scene.cast("lumberjack");
        scene.untilIn(lumberjack, Chop, 2);
        menace(scene, lumberjack, gap, 180);
        scene.step();
        EXPECT_EQ(scene[lumberjack].state, gap < 50 ? Panic : Chop);
    }
}

TEST(Lumberjack, RunsTwoHundredPixelsWithin45DegreesOfStraightAway) {
    float widest = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        Theatre scene(openGround(20, 20), {.seed = seed});
        const Vec2 start{320, 320};
        const UnitHandle lumberjack = scene.add("lumberjack", start);
        menace(scene, lumberjack, 40, 30);
        scene.run(2.9F);
        EXPECT_NEAR(distance(scene[lumberjack].position, start), 198.5, 2);
        widest = std::max(widest, degreesBetween(angleOf(scene[lumberjack].position - start), 210));
    }
    EXPECT_GT(widest, 42);
    EXPECT_LE(widest, 45);
}

TEST(Lumberjack, WithNoSuchPointItTriesOthersAndWithNoneAtAllItCowers) {
    Theatre backToTheWall(openGround(14, 14));
    const UnitHandle runner = backToTheWall.add("lumberjack", centreOf({0, 7}));
    menace(backToTheWall, runner, 30, 0);
    EXPECT_GT(backToTheWall.film(runner, 2).farthestFrom(centreOf({0, 7})), 40);

    Theatre corner(openGround(14, 14));
    const UnitHandle trapped = corner.add("lumberjack", {13, 13});
    menace(corner, trapped, 40, 45);
    EXPECT_GT(corner.film(trapped, 2).walked(), 30);

    Theatre cell({"l#p"});
    const Film film = cell.film(cell.cast("lumberjack"), 5);
    EXPECT_EQ(film.states(), (std::vector{Idle, Panic}));
    EXPECT_LT(film.walked(), 16);
}

TEST(Lumberjack, AfterThreeSecondsDeliversIfItCarriesWoodAndElseGoesBackToATree) {
    for (const int carried : {0, 1}) {
        Drawing rows = openGround(24, 20);
        rows[0][0] = 'M', rows[10][12] = 'l', rows[10][13] = 'T';
        Theatre scene(rows);
        const UnitHandle lumberjack = scene.cast("lumberjack");
        scene.until([&] { return scene[lumberjack].state == Chop && woodOf(scene, lumberjack) == carried; }, 5);
        menace(scene, lumberjack, 45, 45);
        scene.step();
        EXPECT_NEAR(scene.untilOutOf(lumberjack, Panic, 5), 3, 0.02);
        EXPECT_EQ(scene.film(lumberjack, 1).states(), std::vector{carried > 0 ? Deliver : ToTree});
    }
}

TEST(Lumberjack, ChecksEveryTwoSecondsThatItsSawmillStandsAndElseTurnsToTheNearestOther) {
    Theatre scene({"M.................lT...................M..M.", //
                   "............................................"});
    const UnitHandle lumberjack = scene.cast("lumberjack");
    scene.untilIn(lumberjack, Deliver, 10);
    scene.run(2.1F);
    scene.demolish({0, 0});
    EXPECT_NEAR(scene.until([&] { return scene[lumberjack].heading.x > 0; }, 5), 1.9, 0.06);
    scene.untilOutOf(lumberjack, Deliver, 20);
    EXPECT_EQ(tileAt(scene[lumberjack].position).x, 38);
}

TEST(Lumberjack, WithNoSawmillLeavesItsWoodAtTheTownCentreAndStaysIndoorsUntilThereIsOne) {
    Theatre scene({"........M..", //
                   ".C....lT...", //
                   "...........", //
                   "..........."});
    const UnitHandle lumberjack = scene.cast("lumberjack");
    const int stock = scene.match.standing().wood;
    scene.untilIn(lumberjack, Chop, 2);
    scene.demolish(scene.tile('M'));
    scene.untilIn(lumberjack, Deliver, 10);
    const int load = woodOf(scene, lumberjack);
    EXPECT_LT(scene.until([&] { return scene.count("lumberjack") == 0; }, 5), never);
    EXPECT_EQ(scene.match.standing().wood, stock + load);
    scene.run(5);
    EXPECT_EQ(scene.count("lumberjack"), 0);
    scene.build("sawmill", scene.tile('M'));
    scene.run(1.1F);
    EXPECT_LT(scene.untilIn(scene.cast("lumberjack"), Chop, 8), never);
}

TEST(Lumberjack, WithNeitherItIdlesAndStillPanics) {
    Theatre scene({"..........l...T"});
    const UnitHandle lumberjack = scene.cast("lumberjack");
    EXPECT_EQ(scene.film(lumberjack, 3).states(), std::vector{Idle});
    menace(scene, lumberjack, 40, 0);
    EXPECT_EQ(scene.film(lumberjack, 4).states(), (std::vector{Idle, Panic, Idle}));
}

TEST(Lumberjack, RoutesRoundAMonsterThatItKnowsOf) {
    Drawing rows = openGround(30, 21);
    rows[0][0] = 'M', rows[10][8] = 'l', rows[10][14] = 'p', rows[10][22] = 'T';
    Theatre scene(rows);
    EXPECT_EQ(scene.filmUntil(scene.cast("lumberjack"), Chop, 25).states(),
              (std::vector{Idle, ToTree, Panic, ToTree, Chop}));
}

TEST(Lumberjack, LeavesATreeThatAMonsterStandsByForAnother) {
    Drawing rows = openGround(40, 21);
    rows[0][0] = 'M', rows[10][12] = 'l', rows[10][16] = 'T', rows[11][16] = 'p', rows[10][32] = 'T';
    Theatre scene(rows);
    const UnitHandle lumberjack = scene.cast("lumberjack");
    EXPECT_LT(scene.untilIn(lumberjack, Chop, 25), never);
    EXPECT_GT(scene[lumberjack].position.x, 30 * tileSize);
}

} // namespace
} // namespace stockade
