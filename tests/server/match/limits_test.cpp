// Rules at the ends of their ranges.
#include "server/sim/actions.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/village/village.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

/// Has the match count as many creatures as leave room for so many more.
void leaveRoomFor(Arena& arena, int room) { arena.world().creatures = maxCreatures - room; }

TEST(CreatureLimit, HoldsForMinions) {
    Arena arena(openGround(30, 30));
    const UnitHandle warlord = arena.add("warlord", {480, 480});
    leaveRoomFor(arena, 7);
    carryOut(arena.world(), {warlord, Summon{arena.match.rules().kindNamed("swarmling").value(), 30}});
    EXPECT_EQ(arena.count("swarmling"), 7);
}

TEST(CreatureLimit, HoldsForAWaveWhoseNightStillEnds) {
    Hamlet hamlet({.rules = Hamlet::brisk, .startNight = 5});
    leaveRoomFor(hamlet, 3);
    hamlet.runTo(Phase::Night);
    int most = 0;
    const auto dawn = [&] {
        most = std::max(most, hamlet.match.creatures());
        return hamlet.standing().phase == Phase::Day;
    };
    EXPECT_TRUE(hamlet.runUntil(dawn, 30));
    EXPECT_EQ(most, maxCreatures);
}

TEST(CreatureLimit, KeepsAHuntsMonsterWaitingUntilThereIsRoom) {
    Arena arena(openGround(30, 30));
    maul(arena, arena[arena.add("wisp", {100, 100})], 100);
    leaveRoomFor(arena, 0);
    arena.run(5);
    EXPECT_EQ(arena.count("wisp"), 0);
    leaveRoomFor(arena, 1);
    arena.step();
    EXPECT_EQ(arena.count("wisp"), 1);
}

TEST(CreatureLimit, HoldsForVillagersNewAndLodged) {
    Hamlet hamlet;
    hamlet.build("house", {20, 10});
    hamlet.build("sawmill", {24, 10});
    hamlet.world().shelteredVillagers.push_back({hamlet.kind("lumberjack"), 20, "Hob"});
    leaveRoomFor(hamlet, 0);
    hamlet.run(3);
    EXPECT_EQ(hamlet.count("lumberjack"), 0);
    leaveRoomFor(hamlet, 2);
    hamlet.run(3);
    EXPECT_EQ(hamlet.count("lumberjack"), 2);
}

TEST(MinionLimit, StopsWarlordsThatSummonWarlords) {
    Arena arena(openGround(100, 100), {.rules = "kinds.warlord = { minion = 'warlord', health = 6 }"});
    arena.add("warlord", {1600, 1600});
    for (int round = 0; round < 3; ++round) {
        arena.run(0.1F);
        for (Unit& unit : arena.world().units) unit.health = 3;
        arena.run(0.1F);
    }
    EXPECT_EQ(arena.match.creatures(), 1 + maxMinions);
    for (Unit& unit : arena.world().units) maul(arena, unit, 6);
    EXPECT_EQ(arena.world().minions, 0);
}

TEST(ProjectileLimit, LeavesRoomForPlayers) {
    Arena arena(openGround(30, 30));
    const PlayerId player = arena.join({100, 100});
    const UnitHandle warlord = arena.add("warlord", {800, 800});
    const Telegraph blow{.mark = arena.match.rules().kindNamed("slam").value(), .point = {800, 800}, .fuse = 600};
    for (int count = 0; count < maxProjectiles; ++count) carryOut(arena.world(), {warlord, blow});
    EXPECT_EQ(arena.world().projectiles.size(), maxProjectiles / 2);
    const ActionIntent shot{arena[player].handle, Wield{arena.match.rules().player.shoot}};
    for (int count = 0; count < maxProjectiles; ++count) carryOut(arena.world(), shot);
    EXPECT_EQ(arena.world().projectiles.size(), maxProjectiles);
}

TEST(VastHealth, FeelsEverySmallBlowAndEveryHealing) {
    Arena arena(openGround(20, 20));
    Unit& giant = arena[arena.add("dummy", {100, 100}, 0, 1e8F)];
    for (int blow = 0; blow < 1000; ++blow) maul(arena, giant, 2);
    EXPECT_EQ(giant.health, 1e8F - 2000);
    for (int tick = 0; tick < 8000; ++tick) heal(arena.world(), giant, 0.125F);
    EXPECT_EQ(giant.health, 1e8F - 1000);
}

TEST(VastHealth, OfABuildingWearsDown) {
    Arena arena(openGround(20, 20), {.rules = "kinds.wall.health = 1e6"});
    Structure& wall = *arena.world().structures.find(arena.build("wall", {5, 5}));
    for (int blow = 0; blow < 1000; ++blow) damage(arena.world(), wall, 0.01F);
    EXPECT_EQ(wall.health, 1e6F - 10);
}

TEST(VastHealth, OfABossStopsAtTheLimit) {
    Hamlet hamlet({.rules = std::string(Hamlet::brisk) + "kinds.warlord.health = 1e6\ndifficulty.normal.monsters = 2\n"
                                                         "nights.1 = { boss = 'warlord', boss_health = 1000 }"});
    hamlet.runTo(Phase::Night);
    EXPECT_EQ(hamlet.the("warlord").health, healthLimit);
}

TEST(Upgrades, StopWhereAClientCanStillFollow) {
    Hamlet hamlet(
        {.rules = "kinds.player = { health = 1e6, speed = 2000 }\nupgrades.heart = { health = 10, speed = 1 }"});
    const PlayerId player = hamlet.join(centreOf(Hamlet::field));
    for (int pick = 0; pick < 120; ++pick) grant(hamlet, player, "heart");
    EXPECT_EQ(hamlet.match.character(player).health, healthLimit);
    EXPECT_EQ(hamlet.match.character(player).abilities.speed, fastestUnit);
}

TEST(Counts, StopAtTheirLimitAndNeverWrap) {
    Hamlet hamlet({.rules = std::string(Hamlet::brisk) + "kinds.wisp.health = 1e6"});
    const PlayerId player = hamlet.join(centreOf(Hamlet::field));
    for (int count = 0; count < 5000; ++count) {
        Unit& wisp = hamlet[hamlet.add("wisp", {100, 100})];
        hurt(hamlet.world(), wisp, {.damage = 1e6F}, {.player = player}, {});
    }
    hamlet.world().standing.wood = maxCount - 1;
    hamlet.runTo(Phase::Night);
    hamlet.runTo(Phase::Day);
    EXPECT_EQ(hamlet.world().player(player)->tally.score, maxCount);
    EXPECT_EQ(hamlet.world().player(player)->tally.damage, maxCount);
    EXPECT_EQ(hamlet.standing().wood, maxCount);

    const Hamlet late({.rules = "survival.skipped_night_wood = 100000", .startNight = 30'000});
    EXPECT_EQ(late.standing().wood, maxCount);
}

TEST(FastCreatures, AreFoundWhereTheyAreWithinAStep) {
    Arena arena(openGround(40, 9), {.rules = "kinds.warlord = { speed = 2000, fury = 4 }"});
    Unit& runner = arena[arena.add("wisp", {100, 100})];
    reindex(arena.world());
    runner.position.x += fastestUnit * tickSeconds;
    splash(arena.world(), runner.position, {.damage = 1, .splash = 1}, {});
    EXPECT_EQ(runner.health, 3);
}

} // namespace
} // namespace stockade
