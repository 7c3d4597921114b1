#include "server/sim/combat/combat.hpp"
#include "shared/nav/map/walk_map.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

constexpr PlayerId ally{0};

ArenaOptions withAlly() { return {.rules = Hamlet::longDay, .computerPlayers = 1}; }

/// A person who is not ready keeps the day from ending.
PlayerId joinPerson(Hamlet& hamlet) { return hamlet.join(centreOf(Hamlet::middle + Tile{-4, 0})); }

TEST(Pilot, HuntsAMonsterDownRoundAWall) {
    Arena arena({"@....#......", ".....#....p.", ".....#......", "............"}, {.computerPlayers = 1});
    EXPECT_TRUE(arena.runUntil([&] { return arena.match.roster()[0].tally.kills == 1; }, 8));
}

TEST(Pilot, StepsOutOfAWarlordsMarks) {
    Arena arena(openGround(30, 30), {.rules = "kinds.warlord.minions = 0", .computerPlayers = 1});
    arena.add("warlord", {200, 200}, 0, 10'000);
    arena.run(30);
    EXPECT_GT(arena.match.roster()[0].tally.damage, 150);
    EXPECT_EQ(arena.match.roster()[0].tally.deaths, 0);
}

TEST(Pilot, PlaysVersusToTheScoreLimit) {
    Arena arena(openGround(30, 30), {.rules = "versus.score_limit = 3", .mode = Mode::Versus, .computerPlayers = 3});
    EXPECT_TRUE(arena.runUntil([&] { return arena.match.standing().phase == Phase::Over; }, 120));
}

TEST(Pilot, InEachSquadOfALargeTeamHunts) {
    Arena arena(openGround(60, 60),
                {.rules = "kinds.player.health = 1e6", .spawns = {{"stalker", 200}}, .computerPlayers = 48});
    arena.run(10);
    std::array<int, 3> damage{};
    for (const RosterEntry& entry : arena.match.roster()) damage.at(rowOf(entry.id) / 16) += entry.tally.damage;
    EXPECT_GT(std::ranges::min(damage), 50);
}

TEST(Pilot, OfALargeTeamSeesTheMonsterBesideItWhateverHordeIsFurtherOff) {
    Arena arena(openGround(40, 40));
    for (int count = 0; count < 300; ++count) arena.add("swarmling", {500 + static_cast<float>(count % 200), 470});
    const Serial beside = arena[arena.add("stalker", {620, 600})].serial;
    std::vector<UnitSighting> seen;
    arena.match.collectThreats({600, 600}, seen);
    EXPECT_GT(seen.size(), 100U);
    EXPECT_EQ(std::ranges::count(seen, beside, &UnitSighting::serial), 1);
}

TEST(Pilot, BuildsAVillageThatKeepsMonstersOutAndLetsFriendsThrough) {
    Hamlet hamlet(withAlly());
    hamlet.world().standing.wood = 3000;
    hamlet.runTo(Phase::Night);
    for (const char* kind : {"sawmill", "house", "tower", "wall", "gate"}) EXPECT_GT(hamlet.count(kind), 0) << kind;
    const Vec2 inside = centreOf(Hamlet::middle + Tile{0, 2});
    EXPECT_TRUE(WalkMap(hamlet.match.grid(), {12, Mover::Friend}).connected(inside, hamlet.at('L')));
    EXPECT_FALSE(WalkMap(hamlet.match.grid(), {12, Mover::Monster}).connected(inside, hamlet.at('L')));
}

TEST(Pilot, LeavesWoodForPeopleAndIsReadyWhenTheyAre) {
    Hamlet hamlet(withAlly());
    const PlayerId ada = joinPerson(hamlet);
    hamlet.world().standing.wood = 800;
    hamlet.run(30);
    EXPECT_GT(hamlet.match.roster()[0].tally.built, 0);
    EXPECT_GE(hamlet.standing().wood, hamlet.match.rules()[hamlet.kind("tower")].cost);
    EXPECT_EQ(hamlet.standing().phase, Phase::Day);
    hamlet.command(ada, ReadyOrder{});
    hamlet.run(4);
    EXPECT_EQ(hamlet.standing().phase, Phase::Night);
}

TEST(Pilot, ChopsWoodToRepairWith) {
    Hamlet hamlet(withAlly());
    joinPerson(hamlet);
    hamlet.world().standing.wood = 0;
    hamlet.build("tree", Hamlet::middle + Tile{6, 6});
    Structure& centre = *hamlet.world().structures.at(Hamlet::middle);
    damage(hamlet.world(), centre, centre.maxHealth / 5);
    hamlet.run(60);
    EXPECT_GE(centre.health, centre.maxHealth * 0.9F);
}

TEST(Pilot, RevivesAFriend) {
    Hamlet hamlet(withAlly());
    const PlayerId ada = joinPerson(hamlet);
    maul(hamlet, hamlet[ada], 100);
    EXPECT_TRUE(hamlet.runUntil([&] { return hamlet[ada].present; }, 6));
    EXPECT_EQ(hamlet.match.roster()[0].tally.revives, 1);
}

TEST(Pilot, HoldsTheFirstNightsAloneAndPicksAtEachDawnEvenAfterAResume) {
    Hamlet hamlet({.rules = "errands.offered = false", .computerPlayers = 1});
    hamlet.runTo(Phase::Night);
    hamlet.saveAndResume();
    ASSERT_TRUE(hamlet.runUntil([&] { return hamlet.standing().night == 3; }, 400));
    hamlet.run(1);
    EXPECT_EQ(hamlet.match.character(ally).upgrades.size(), 2U);
    EXPECT_GT(hamlet.match.roster()[0].tally.kills, 10);
}

} // namespace
} // namespace stockade
