#include "server/sim/combat/combat.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;

constexpr float tough = 10'000;
constexpr Tile field = Hamlet::field;
/// No errand, no scout, and a night whose wave never leaves the lair.
const std::string quiet =
    "horde.scouts = 0\nkinds.stalker.speed = 1\nkinds.stalker.rush_speed = "
    "1\nkinds.swarmling.speed = 1\n"
    "kinds.post = { behaviour = 'spitter', wake_gap = 0 }\nkinds.moth = { like = 'post', flies = true }\n";

class Fort : public testing::Test {
protected:
    explicit Fort(const std::string& rules = Hamlet::longDay) : hamlet({.rules = rules + quiet}) {
        hamlet.world().standing.wood = 1000;
        hamlet.world().standing.stone = 100;
    }

    /// A monster that stands still, so many tiles east of the field.
    UnitHandle target(int tiles, float health = tough, std::string_view kind = "post") {
        return hamlet.add(kind, centreOf(field + Tile{tiles, 0}), 0, health);
    }
    bool isHurtWithin(UnitHandle unit, float seconds) {
        const float before = hamlet[unit].health;
        hamlet.run(seconds);
        return hamlet[unit].health < before;
    }
    std::string order(PlayerId player, std::string_view kind, Tile corner) {
        return refusalOf(hamlet, player, BuildOrder{hamlet.kind(kind), corner});
    }

    Hamlet hamlet;
};

class FortByNight : public Fort {
protected:
    FortByNight() : Fort("survival.first_day_seconds = 0\nerrands.offered = false\n") {}
};

TEST_F(Fort, APlayerShootsOverAWallOnlyFromBesideIt) {
    hamlet.build("wall", field + Tile{1, 0});
    const UnitHandle monster = target(6);
    const PlayerId ada = hamlet.join(centreOf(field - Tile{2, 0}));
    PlayerInput shoot{.shoot = true};
    shoot.setAim(0);
    hamlet.hold(ada, shoot);
    EXPECT_FALSE(isHurtWithin(monster, 2));
    hamlet.put(hamlet[ada].handle, centreOf(field));
    EXPECT_TRUE(isHurtWithin(monster, 2));
}

TEST_F(Fort, AnImprovementTakesThePlaceAndTheDamageOfWhatItImproves) {
    const PlayerId ada = hamlet.join(centreOf(field - Tile{2, 0}));
    EXPECT_EQ(order(ada, "stone_wall", field), "There is nothing here to improve");
    damage(hamlet.world(), *hamlet.world().structures.find(hamlet.build("wall", field)),
           hamlet.match.rules()[hamlet.kind("wall")].health / 2);
    EXPECT_EQ(order(ada, "volley_tower", field), "That cannot be improved in this way");
    EXPECT_EQ(order(ada, "stone_wall", field), "");
    const Kind& stone = hamlet.match.rules()[hamlet.kind("stone_wall")];
    EXPECT_EQ(hamlet.count("wall"), 0);
    EXPECT_EQ(hamlet.world().structures.at(field)->health, stone.health / 2);
    EXPECT_EQ(hamlet.standing().stone, 100 - stone.stone);

    hamlet.build("tower", field + Tile{0, 2});
    hamlet.world().standing.stone = 1;
    EXPECT_EQ(order(ada, "volley_tower", field + Tile{0, 2}), "Not enough stone");
}

TEST_F(Fort, AQuarryMustStandAgainstRockFarFromTheVillage) {
    const PlayerId ada = hamlet.join(centreOf({Hamlet::middle.x, 4}));
    EXPECT_EQ(order(ada, "quarry", {Hamlet::middle.x, 0}), "The good stone is farther from the village");
    hamlet.put(hamlet[ada].handle, centreOf({3, 4}));
    EXPECT_EQ(order(ada, "quarry", {3, 1}), "It must stand against rock");
    EXPECT_EQ(order(ada, "quarry", {3, 0}), "");

    hamlet.put(hamlet[ada].handle, centreOf({3, 2}));
    hamlet.hold(ada, {.use = true});
    hamlet.run(5);
    EXPECT_EQ(hamlet.standing().stone, 102);
}

TEST_F(Fort, ABallistaGoesForTheStrongestAndACatapultSparesWhatIsCloseOrFlies) {
    const UnitHandle near = target(2, tough / 2);
    const UnitHandle flier = hamlet.add("moth", centreOf(field + Tile{0, 6}), 0, tough / 2);
    const UnitHandle strong = target(-6);
    const StructureHandle ballista = hamlet.build("ballista_tower", field);
    hamlet.run(5);
    EXPECT_LT(hamlet[strong].health, tough);
    damage(hamlet.world(), *hamlet.world().structures.find(ballista), tough);
    hurt(hamlet.world(), hamlet[strong], {.damage = tough}, {}, {});
    hamlet.build("catapult", field);
    hamlet.run(5);
    EXPECT_EQ(hamlet[near].health, tough / 2);
    EXPECT_EQ(hamlet[flier].health, tough / 2);
    const std::array crowd{target(-6), hamlet.add("post", centreOf(field + Tile{-6, 1}), 0, tough)};
    hamlet.run(5);
    for (const UnitHandle monster : crowd) EXPECT_LT(hamlet[monster].health, tough);
}

TEST_F(Fort, SpikesWoundWhatWalksUntilTheyAreWornOutAndTarSlowsIt) {
    const UnitHandle walker = target(0);
    const UnitHandle flier = target(0, tough, "moth");
    const UnitHandle mired = target(4);
    hamlet.build("spikes", field);
    hamlet.build("tar_pit", field + Tile{4, 0});
    EXPECT_TRUE(isHurtWithin(walker, 1));
    EXPECT_LT(hamlet[mired].pace, 0.5F);
    hamlet.run(40);
    EXPECT_EQ(hamlet.count("spikes"), 0);
    EXPECT_EQ(hamlet[flier].health, tough);
}

TEST_F(Fort, ATowerSeesItsWholeRangeByDay) {
    hamlet.build("tower", field);
    EXPECT_TRUE(isHurtWithin(target(7), 2));
}

TEST_F(FortByNight, ATowerSeesFarOnlyWhereATorchIsLitAndDawnLightsOneAgain) {
    hamlet.runTo(Phase::Night);
    hamlet.build("tower", field);
    const UnitHandle monster = target(7);
    EXPECT_FALSE(isHurtWithin(monster, 2));
    const StructureHandle torch = hamlet.build("torch", field + Tile{6, 2});
    EXPECT_TRUE(isHurtWithin(monster, 2));
    Structure& stick = *hamlet.world().structures.find(torch);
    damage(hamlet.world(), stick, stick.maxHealth * 0.75F);
    hamlet.run(1);
    EXPECT_FALSE(isHurtWithin(monster, 2));
    hamlet.runTo(Phase::Day);
    EXPECT_EQ(hamlet.world().structures.find(torch)->health, hamlet.world().structures.find(torch)->maxHealth);
}

class Trades : public Fort {
protected:
    Trades() {
        hamlet.build("sawmill", Hamlet::middle + Tile{-6, -6});
        for (int n = 0; n < 4; ++n) hamlet.add("lumberjack", centreOf(Hamlet::middle + Tile{n, 4}));
    }
    std::string assign(std::string_view trade, int wanted) {
        return refusalOf(hamlet, ada, AssignOrder{hamlet.kind(trade), wanted});
    }

    const PlayerId ada = hamlet.join(centreOf({3, 4}));
};

TEST_F(Trades, AreStaffedFromTheLumberjacksAndKeptSoThroughLossesAndASave) {
    EXPECT_THAT(assign("lumberjack", 1), HasSubstr("not a trade"));
    EXPECT_THAT(assign("brute", 1), HasSubstr("not a trade"));
    EXPECT_EQ(assign("mason", 2), "");
    hamlet.run(3);
    hamlet.saveAndResume();
    maul(hamlet, hamlet.the("mason"), 1000);
    hamlet.run(3);
    EXPECT_EQ(std::pair(hamlet.count("lumberjack"), hamlet.count("mason")), std::pair(1, 2));
    assign("mason", 0);
    hamlet.run(3);
    EXPECT_EQ(hamlet.standing().trades.front().working, 3);
}

TEST_F(Trades, AQuarryHiresWorkersWhoCarryStoneToTheTownCentre) {
    ASSERT_EQ(order(ada, "quarry", {3, 0}), "");
    EXPECT_TRUE(hamlet.runUntil([&] { return hamlet.standing().stone > 100; }, 60));
    EXPECT_EQ(hamlet.count("quarrier"), 2);
    EXPECT_LT(distance(hamlet.the("quarrier").position, centreOf(Hamlet::middle)), 8 * tileSize);
}

TEST_F(Trades, AMasonRepairsWithTheVillagesWood) {
    const StructureHandle wall = hamlet.build("wall", field);
    damage(hamlet.world(), *hamlet.world().structures.find(wall), 90);
    assign("mason", 1);
    hamlet.run(20);
    EXPECT_EQ(hamlet.world().structures.find(wall)->health, hamlet.world().structures.find(wall)->maxHealth);
    EXPECT_EQ(hamlet.standing().wood, 997);
}

TEST_F(Trades, AGuardHoldsItsPostAndShootsOverTheWallWhileTheBellCallsTheRestIn) {
    hamlet.put(hamlet[ada].handle, centreOf(field - Tile{3, 0}));
    hamlet.build("wall", field + Tile{1, 0});
    ASSERT_EQ(order(ada, "guard_post", field), "");
    hamlet.run(2);
    hamlet.command(ada, BellOrder{});
    EXPECT_THAT(heardOver(hamlet, 12), HasSubstr("rang the bell"));
    EXPECT_EQ(hamlet.count("lumberjack"), 0);
    EXPECT_LT(distance(hamlet.the("guard").position, centreOf(field)), tileSize / 2);
    EXPECT_TRUE(isHurtWithin(target(6), 3));

    hamlet.command(ada, BellOrder{false});
    hamlet.run(4);
    EXPECT_EQ(hamlet.count("lumberjack"), 3);
}

} // namespace
} // namespace stockade
