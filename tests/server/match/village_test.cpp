#include "server/sim/combat/combat.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;

constexpr int stock = 500;

class Village : public testing::Test {
protected:
    static constexpr Tile site = Hamlet::field + Tile{1, 0};

    std::string order(std::string_view kind, Tile corner) {
        return refusalOf(hamlet, ada, BuildOrder{hamlet.kind(kind), corner});
    }
    Structure& damaged(std::string_view kind, float lost) {
        Structure& building = *hamlet.world().structures.find(hamlet.build(kind, site));
        damage(hamlet.world(), building, lost);
        return building;
    }
    [[nodiscard]] int costOf(std::string_view kind) const { return hamlet.match.rules()[hamlet.kind(kind)].cost; }
    void SetUp() override { wood = stock; }

    Hamlet hamlet;
    PlayerId ada = hamlet.join(centreOf(Hamlet::field));
    PlayerId bram = hamlet.join(centreOf(Hamlet::field + Tile{0, 3}));
    int& wood = hamlet.world().standing.wood;
};

TEST_F(Village, EachBuildingCostsItsWoodAndStandsInAMonstersWay) {
    for (const char* kind : {"wall", "gate", "tower", "sawmill", "house"}) {
        wood = costOf(kind);
        EXPECT_EQ(order(kind, site), "") << kind;
        EXPECT_EQ(wood, 0);
        EXPECT_TRUE(hamlet.match.grid().blocks(site, Mover::Monster));
        EXPECT_EQ(hamlet.match.grid().blocks(site, Mover::Friend), std::string_view(kind) != "gate");
        EXPECT_EQ(refusalOf(hamlet, ada, DemolishOrder{site}), "");
        EXPECT_EQ(wood, costOf(kind) * 7 / 10);
    }
}

TEST_F(Village, ARefusedOrderSaysWhyAndCostsNothing) {
    hamlet.world().grid.setTerrain(site, Terrain::Water);
    hamlet.build("tree", site + Tile{1, 0});
    const int most = std::numeric_limits<int>::max();
    EXPECT_EQ(order("wall", site), "Cannot build on water");
    EXPECT_EQ(order("house", site + Tile{1, -1}), "A tree is in the way");
    EXPECT_EQ(order("wall", site + Tile{6, 0}), "Too far away");
    EXPECT_EQ(order("wall", Hamlet::field + Tile{0, 3}), "Someone is in the way");
    EXPECT_EQ(order("house", {most, -most}), "Off the map");
    for (const KindId kind : {hamlet.kind("town_centre"), hamlet.kind("tree"), hamlet.kind("brute"), KindId{250}}) {
        EXPECT_EQ(refusalOf(hamlet, ada, BuildOrder{kind, site + Tile{0, -3}}), "That cannot be built");
    }
    EXPECT_EQ(refusalOf(hamlet, ada, DemolishOrder{site + Tile{1, 0}}), "That cannot be taken down");
    EXPECT_EQ(refusalOf(hamlet, ada, DemolishOrder{Hamlet::middle}), "That cannot be taken down");
    EXPECT_EQ(refusalOf(hamlet, ada, DemolishOrder{{most, most}}), "Nothing is built here");
    hamlet.build("wall", {1, 1});
    EXPECT_EQ(refusalOf(hamlet, ada, DemolishOrder{{1, 1}}), "Too far away");
    maul(hamlet, hamlet[ada], 100);
    EXPECT_EQ(order("wall", site + Tile{0, -1}), "You cannot build while down");
    EXPECT_EQ(wood, stock);
}

TEST_F(Village, OfTwoWhoWantOneSpotOrTheLastWoodOnlyOnePays) {
    hamlet.command(bram, BuildOrder{hamlet.kind("tower"), site});
    EXPECT_EQ(order("tower", site), "Something is built here");
    EXPECT_EQ(wood, stock - costOf("tower"));

    wood = costOf("tower");
    hamlet.command(bram, BuildOrder{hamlet.kind("tower"), site + Tile{0, 1}});
    EXPECT_EQ(order("tower", site + Tile{0, -1}), "Not enough wood");
    EXPECT_EQ(wood, 0);

    hamlet.command(bram, DemolishOrder{site});
    EXPECT_EQ(refusalOf(hamlet, ada, DemolishOrder{site}), "Nothing is built here");
    EXPECT_EQ(wood, costOf("tower") * 7 / 10);
}

TEST_F(Village, ADamagedBuildingRefundsLess) {
    damaged("tower", hamlet.match.rules()[hamlet.kind("tower")].health / 2);
    EXPECT_EQ(refusalOf(hamlet, ada, DemolishOrder{site}), "");
    EXPECT_EQ(wood, stock + costOf("tower") * 7 / 20);
}

TEST_F(Village, TwoWhoChopOneTreeGetJustTheWoodInIt) {
    const float held = hamlet.world().structures.find(hamlet.build("tree", site))->health;
    hamlet.put(hamlet[bram].handle, centreOf(site + Tile{1, 0}));
    for (const PlayerId player : {ada, bram}) hamlet.hold(player, {.use = true});
    hamlet.run(30);
    EXPECT_EQ(hamlet.count("tree"), 0);
    EXPECT_EQ(wood, stock + static_cast<int>(held));
}

TEST_F(Village, RepairCostsWoodAndStopsWhenAllIsWhole) {
    const Structure& wall = damaged("wall", 70);
    hamlet.hold(ada, {.use = true});
    hamlet.run(10);
    EXPECT_EQ(wall.health, wall.maxHealth);
    EXPECT_EQ(wood, stock - 3);
    EXPECT_EQ(hamlet.match.roster()[0].tally.repaired, 70);
}

TEST_F(Village, TwoWhoRepairCannotBothSpendTheLastWood) {
    const Structure& wall = damaged("wall", 100);
    wood = 1;
    hamlet.put(hamlet[bram].handle, centreOf(site + Tile{1, 0}));
    for (const PlayerId player : {ada, bram}) hamlet.hold(player, {.use = true});
    hamlet.run(5);
    EXPECT_EQ(wood, 0);
    EXPECT_EQ(wall.health, wall.maxHealth - 70);
}

TEST_F(Village, ATowerShootsOverWallsButNotThroughRock) {
    hamlet.build("tower", {20, 5});
    for (int y = 3; y <= 7; ++y) {
        hamlet.build("wall", {22, y});
        hamlet.world().grid.setTerrain({18, y}, Terrain::Rock);
    }
    const UnitHandle hidden = hamlet.add("spitter", centreOf({17, 5}));
    hamlet.add("spitter", centreOf({25, 5}));
    hamlet.run(6);
    EXPECT_EQ(hamlet.count("spitter"), 1);
    EXPECT_EQ(hamlet[hidden].health, 8);
}

TEST_F(Village, AHouseBringsTwoLumberjacksAndReplacesOneWhoIsLost) {
    ASSERT_EQ(order("house", site), "");
    EXPECT_THAT(heardOver(hamlet, 30), HasSubstr("has come to live here"));
    ASSERT_EQ(hamlet.match.villagers().size(), 2U);
    hamlet.build("sawmill", {20, 5});
    hamlet.run(3);
    maul(hamlet, hamlet.the("lumberjack"), 100);
    EXPECT_THAT(heardOver(hamlet, 30), HasSubstr("the lumberjack was slain"));
    EXPECT_EQ(hamlet.count("lumberjack"), 2);
}

TEST_F(Village, AFriendRevivesTheFallenWhereTheyLie) {
    hamlet.put(hamlet[bram].handle, centreOf(site));
    maul(hamlet, hamlet[bram], 100);
    hamlet.hold(ada, {.use = true});
    EXPECT_EQ(heardOver(hamlet, 1.9F), "Ada is down\n");
    EXPECT_EQ(heardOver(hamlet, 0.2F), "Ada revived Ada\n");
    EXPECT_EQ(hamlet[bram].health, 50);
    EXPECT_EQ(hamlet[bram].position, centreOf(site));
}

TEST_F(Village, OneWhomNobodyRevivesReturnsAtTheTownCentreWithinFifteenSeconds) {
    hamlet.world().playerSpawns = {centreOf({1, 1})};
    maul(hamlet, hamlet[bram], 100);
    hamlet.hold(ada, {.use = true}); // From out of reach.
    EXPECT_GT(hamlet.runUntil([&] { return hamlet[bram].present; }, 15), 5);
    EXPECT_EQ(hamlet[bram].health, 100);
    EXPECT_LT(distance(hamlet[bram].position, hamlet.at('C')), 4 * tileSize);
}

TEST_F(Village, PlayersHealOnlyBesideTheTownCentre) {
    hamlet.put(hamlet[bram].handle, centreOf(Hamlet::middle + Tile{0, 3}));
    for (const PlayerId player : {ada, bram}) maul(hamlet, hamlet[player], 50);
    hamlet.run(20);
    EXPECT_EQ(hamlet[ada].health, 50);
    EXPECT_EQ(hamlet[bram].health, 100);
}

} // namespace
} // namespace stockade
