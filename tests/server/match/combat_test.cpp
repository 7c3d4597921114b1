#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;

constexpr Vec2 here{400, 400};
constexpr PlayerInput strikeEast{.aiming = true, .strike = true};
constexpr PlayerInput shootEast{.aiming = true, .shoot = true};

/// A player who faces east, and targets that stand still: spitters that never wake.
class Butts : public Arena {
public:
    explicit Butts(std::string_view weapon = "")
        : Arena(openGround(50, 25), {.rules = "kinds.spitter = { health = 1000, wake_gap = 0, sleep_gap = 0 }"}),
          player(join(here)) {
        if (!weapon.empty()) grant(*this, player, weapon);
    }

    UnitHandle target(Vec2 offset) { return add("spitter", here + offset); }
    float harmTo(UnitHandle unit) { return 1000 - (*this)[unit].health; }
    void once(const PlayerInput& input, float seconds = 1.5F) {
        press(player, input);
        run(seconds);
    }

    PlayerId player;
};

TEST(Sword, CutsTheNearestEnemyOnAnySide) {
    Butts butts;
    const UnitHandle behind = butts.target({-40, 0});
    const UnitHandle ahead = butts.target({48, 0});
    butts.once(strikeEast);
    EXPECT_EQ(butts.harmTo(behind), 2);
    EXPECT_EQ(butts.harmTo(ahead), 0);
}

TEST(Sword, StrikesSixTimesASecondWithinFiftyPixels) {
    for (const auto& [away, harm] : {std::pair{50.0F, 12}, std::pair{51.0F, 0}}) {
        Butts butts;
        const UnitHandle target = butts.target({away, 0});
        butts.hold(butts.player, strikeEast);
        butts.run(1);
        EXPECT_EQ(butts.harmTo(target), harm) << away;
        EXPECT_EQ(butts.match.roster()[0].tally.damage, harm);
    }
}

TEST(Weapons, NoneHitsThroughAWall) {
    const Rules rules = Butts().match.rules();
    ASSERT_EQ(rules.weapons.size(), 13U);
    for (const Weapon& weapon : rules.weapons) {
        Butts butts(rules.upgradeNamed(weapon.name) ? weapon.name : "");
        for (int y = 9; y <= 15; ++y) butts.build("wall", {13, y});
        const UnitHandle target = butts.target({61, 0});
        butts.once(weapon.hand == Hand::Strike ? strikeEast : shootEast);
        EXPECT_EQ(butts.harmTo(target), 0) << weapon.name;
    }
}

TEST(Bow, StopsAtTheFirstThatItHits) {
    Butts butts;
    const UnitHandle first = butts.target({300, 0});
    const UnitHandle second = butts.target({340, 0});
    butts.once(shootEast);
    EXPECT_EQ(butts.harmTo(first), 3);
    EXPECT_EQ(butts.harmTo(second), 0);
    EXPECT_EQ(butts.count("arrow"), 0);
}

TEST(Spear, RunsThroughALineAndMissesWhatIsBeside) {
    Butts butts("spear");
    const std::array line{butts.target({35, 0}), butts.target({65, 0}), butts.target({95, 0})};
    const UnitHandle beside = butts.target({30, 35});
    butts.once(strikeEast);
    for (const UnitHandle unit : line) EXPECT_GT(butts.harmTo(unit), 0);
    EXPECT_EQ(butts.harmTo(beside), 0);
}

TEST(Axe, SweepsAllThatIsAheadAndNothingBehind) {
    Butts butts("axe");
    const std::array ahead{butts.target({20, -50}), butts.target({55, 0}), butts.target({20, 50})};
    const UnitHandle behind = butts.target({-35, 0});
    butts.once(strikeEast);
    for (const UnitHandle unit : ahead) EXPECT_GT(butts.harmTo(unit), 0);
    EXPECT_EQ(butts.harmTo(behind), 0);
}

TEST(Hammer, ThrowsBackItsVictimAndThoseRoundIt) {
    Butts butts("hammer");
    const UnitHandle victim = butts.target({50, 0});
    const UnitHandle neighbour = butts.target({70, 30});
    butts.once(strikeEast);
    EXPECT_GT(butts.harmTo(neighbour), 10);
    EXPECT_GT(butts[victim].position.x, here.x + 90);
    EXPECT_GT(butts[neighbour].position.y, here.y + 60);
}

TEST(Daggers, FellOneFoeFasterThanAnyOtherBlade) {
    const auto harmWith = [](std::string_view weapon) {
        Butts butts(weapon);
        const UnitHandle target = butts.target({35, 0});
        butts.hold(butts.player, strikeEast);
        for (int tick = 0; tick < ticksIn(6); ++tick) {
            butts.put(target, here + Vec2{35, 0});
            butts.step();
        }
        return butts.harmTo(target);
    };
    const float daggers = harmWith("daggers");
    for (const char* other : {"", "spear", "axe", "hammer", "firebrand", "flail"}) {
        EXPECT_GT(daggers, harmWith(other)) << other;
    }
}

TEST(Firebrand, LeavesItsVictimBurningForAWhileToItsBearersCredit) {
    Butts butts("firebrand");
    const UnitHandle target = butts.target({45, 0});
    butts.once(strikeEast, 1);
    const float soFar = butts.harmTo(target);
    butts.run(3);
    const float inAll = butts.harmTo(target);
    EXPECT_GT(inAll, 2 * soFar);
    butts.run(3);
    EXPECT_EQ(butts.harmTo(target), inAll);
    EXPECT_EQ(butts.match.roster()[0].tally.damage, static_cast<int>(inAll));
}

TEST(Flail, ClearsRoomOnEverySide) {
    Butts butts("flail");
    const std::array ring{butts.target({45, 0}), butts.target({0, 45}), butts.target({-45, 0}), butts.target({0, -45})};
    butts.once(strikeEast);
    for (const UnitHandle unit : ring) {
        EXPECT_GT(butts.harmTo(unit), 0);
        EXPECT_GT(distance(butts[unit].position, here), 65);
    }
}

TEST(Longbow, PiercesFourBeyondTheBowsReach) {
    Butts butts("longbow");
    std::vector<UnitHandle> row;
    for (const float away : {560.0F, 590.0F, 620.0F, 650.0F, 680.0F}) row.push_back(butts.target({away, 0}));
    butts.once(shootEast, 2);
    EXPECT_GT(butts.harmTo(row[3]), 0);
    EXPECT_EQ(butts.harmTo(row[4]), 0);
}

TEST(Crossbow, PloughsThroughARowAndStaggersIt) {
    Butts butts("crossbow");
    UnitHandle last;
    for (int n = 1; n <= 8; ++n) last = butts.target({50 * static_cast<float>(n), 0});
    butts.once(shootEast);
    EXPECT_GE(butts.harmTo(last), 15);
    EXPECT_GT(butts[last].position.x, here.x + 425);
}

TEST(Knives, FanOutFarOffAndAllHitFromCloseBy) {
    Butts far("knives");
    const std::array fan{far.target({185, -75}), far.target({200, 0}), far.target({185, 75})};
    far.once(shootEast);
    const float one = far.harmTo(fan[1]);
    EXPECT_GT(one, 0);
    for (const UnitHandle unit : fan) EXPECT_EQ(far.harmTo(unit), one);

    Butts close("knives");
    const UnitHandle target = close.target({34, 0});
    close.once(shootEast);
    EXPECT_EQ(close.harmTo(target), 5 * one);
}

TEST(FrostWand, HalvesAChasersSpeedForAWhile) {
    Butts butts("frost_wand");
    const UnitHandle wisp = butts.add("wisp", here + Vec2{380, 0}, 180, 100);
    const auto pace = [&] {
        const Vec2 from = butts[wisp].position;
        butts.run(0.5F);
        return distance(from, butts[wisp].position) * 2;
    };
    butts.once(shootEast, 1);
    EXPECT_NEAR(pace(), 35, 1);
    butts.run(2);
    EXPECT_NEAR(pace(), 70, 1);
}

TEST(FirePots, BurstWhereTheyLandAndSetACrowdAlight) {
    Butts butts("fire_pots");
    const std::array crowd{butts.target({300, -45}), butts.target({300, 45}), butts.target({345, 0})};
    const UnitHandle clear = butts.target({300, 110});
    butts.once(shootEast, 5);
    for (const UnitHandle unit : crowd) EXPECT_GT(butts.harmTo(unit), 10);
    EXPECT_EQ(butts.harmTo(clear), 0);
}

TEST(Weapons, EachIsWorthPickingAgainstAHorde) {
    const auto harmWith = [](std::string_view weapon) {
        Arena arena(openGround(40, 40), {.rules = "kinds.player.health = 10000\nkinds.swarmling.health = 4",
                                         .spawns = {{"swarmling", 120}, {"stalker", 4}, {"brute", 4}},
                                         .computerPlayers = 1});
        if (!weapon.empty()) grant(arena, PlayerId{0}, weapon);
        arena.run(20);
        return arena.match.roster()[0].tally.damage;
    };
    const int plain = harmWith("");
    const Rules rules = Butts().match.rules();
    for (const Upgrade& upgrade : rules.upgrades) {
        if (!upgrade.weapon) continue;
        EXPECT_GT(harmWith(upgrade.name), plain * 5 / 4) << upgrade.name;
    }
}

TEST(Upgrades, GainsAddUp) {
    Butts butts;
    for (const char* gain : {"might", "might", "heart", "haste", "boots"}) grant(butts, butts.player, gain);
    const UnitHandle target = butts.target({40, 0});
    butts.once(strikeEast);
    EXPECT_EQ(butts.harmTo(target), 3);
    const OwnCharacter own = butts.match.character(butts.player);
    EXPECT_FLOAT_EQ(own.health, 130);
    EXPECT_FLOAT_EQ(own.abilities.speed, 180);
    EXPECT_EQ(own.abilities.strikeTicks, 8);
}

TEST(Dash, CoversGroundQuicklyButNotAgainAtOnce) {
    Butts butts;
    butts.hold(butts.player, {.moveX = 127, .dash = true});
    butts.run(0.2F);
    EXPECT_NEAR(butts[butts.player].position.x - here.x, 96, 8);
    butts.run(1);
    EXPECT_NEAR(butts[butts.player].position.x - here.x, 96 + 150, 20);
}

TEST(Dash, DoesNotPassAWall) {
    Butts butts;
    for (int y = 9; y <= 15; ++y) butts.build("wall", {14, y});
    butts.hold(butts.player, {.moveX = 127, .dash = true});
    butts.run(4);
    EXPECT_LT(butts[butts.player].position.x, 14 * tileSize);
}

TEST(Hunt, APlayerWhoIsKilledCanDoNothingAndThenComesBackWhole) {
    Arena arena({"@...................", "...................x"});
    const PlayerId ada = arena.join(arena.at('x'));
    arena[ada].health = 5;
    arena.add("stalker", arena.at('x') - Vec2{40, 0});
    ASSERT_TRUE(arena.runUntil([&] { return arena[ada].state == State::Down; }, 2));
    arena.step({.inputs = {{ada, {.moveX = -127, .strike = true}}}});
    EXPECT_EQ(arena[ada].position, arena.at('x'));
    EXPECT_EQ(arena.the("stalker").health, 10);

    EXPECT_NEAR(arena.runUntil([&] { return arena[ada].present; }, 5).value_or(0), 3, 0.1);
    EXPECT_EQ(arena[ada].position, arena.at('@'));
    EXPECT_EQ(arena[ada].health, 100);
    EXPECT_EQ(arena.match.roster()[0].tally.deaths, 1);
}

TEST(Hunt, AKilledMonsterScoresAndReturnsFarOffOnReachableGround) {
    Arena arena({"x............#......", ".............#......"});
    const PlayerId ada = arena.join(arena.at('x'));
    arena.add("spitter", arena.at('x') + Vec2{40, 0});
    arena.hold(ada, strikeEast);
    ASSERT_TRUE(arena.runUntil([&] { return arena.count("spitter") == 0; }, 1));
    EXPECT_EQ(arena.match.roster()[0].tally.score, 1);
    ASSERT_TRUE(arena.runUntil([&] { return arena.count("spitter") == 1; }, 4));
    EXPECT_GE(distance(arena.the("spitter").position, arena.at('x')), 300);
    EXPECT_LT(arena.the("spitter").position.x, arena.at('#').x);
}

TEST(Hunt, FriendsAndVillagersAreSafeFromPlayers) {
    Butts butts;
    const PlayerId other = butts.join(here + Vec2{40, 0});
    const UnitHandle villager = butts.add("lumberjack", here + Vec2{80, 0});
    butts.hold(butts.player, {.aiming = true, .strike = true, .shoot = true});
    butts.run(1);
    EXPECT_EQ(butts[other].health, 100);
    EXPECT_EQ(butts[villager].health, 20);
    EXPECT_EQ(refusalOf(butts, other, ReadyOrder{}), "Not in this mode");
}

class Versus : public testing::Test {
protected:
    /// Gives what was said.
    std::string downTheRival() {
        arena.hold(ada, {});
        arena.runUntil([&] { return arena[rival].present; }, 5);
        arena.put(arena[rival].handle, here + Vec2{40, 0});
        arena[rival].health = 2;
        arena.press(ada, strikeEast);
        return heardOver(arena, 0.5F);
    }

    const ArenaOptions options{.rules = "versus = { score_limit = 2, time_limit = 20 }", .mode = Mode::Versus};
    Arena arena{openGround(30, 30), options};
    PlayerId ada = arena.join(here);
    PlayerId rival = arena.join(here + Vec2{40, 0});
    const Standing& standing = arena.match.standing();
};

TEST_F(Versus, AComputerPlayerIsNotCalledAnAlly) {
    const Arena duel(openGround(30, 30), {.mode = Mode::Versus, .computerPlayers = 1});
    EXPECT_EQ(duel.match.roster().at(0).name, "Rival 1");
}

TEST_F(Versus, BlowsAndShotsHurtARivalButNotTheirOwner) {
    arena.press(ada, {.aiming = true, .strike = true, .shoot = true});
    arena.run(1);
    EXPECT_EQ(arena[rival].health, 95);
    EXPECT_EQ(arena[ada].health, 100);
}

TEST_F(Versus, TheScoreLimitEndsItAndTheSummaryFollows) {
    EXPECT_THAT(downTheRival(), HasSubstr("downed"));
    EXPECT_EQ(standing.phase, Phase::Day);
    EXPECT_THAT(downTheRival(), HasSubstr("Ada wins"));
    EXPECT_EQ(standing.winner, ada);
    EXPECT_FALSE(arena.match.finished());
    arena.run(30);
    EXPECT_TRUE(arena.match.finished());
}

TEST_F(Versus, AtTheTimeLimitTheLeaderWins) {
    downTheRival();
    EXPECT_THAT(heardOver(arena, 20), HasSubstr("Ada wins"));
}

TEST_F(Versus, FallingToAMonsterScoresForNobodyAndASharedLeadIsADraw) {
    maul(arena, arena[rival], 100);
    EXPECT_THAT(heardOver(arena, 21), HasSubstr("It is a draw"));
    EXPECT_EQ(standing.winner, PlayerId::None);
}

TEST_F(Versus, TheDownedGetAPickAndNoHelpUp) {
    downTheRival();
    arena.hold(ada, {.use = true});
    arena.run(1);
    const OwnCharacter own = arena.match.character(rival);
    EXPECT_EQ(own.revival, 0);
    ASSERT_EQ(own.offers.size(), 3U);
    EXPECT_EQ(refusalOf(arena, rival, PickOrder{own.offers[0]}), "");
    EXPECT_EQ(refusalOf(arena, ada, PickOrder{own.offers[0]}), "That is not on offer");
}

TEST_F(Versus, ASaveKeepsTheScoreTheClockAndThePicks) {
    downTheRival();
    const Match resumed(setupOf(drawnLevel(openGround(30, 30)), options), arena.match.save());
    EXPECT_EQ(resumed.standing(), standing);
    EXPECT_EQ(resumed.roster()[0].tally.score, 1);
    EXPECT_EQ(resumed.character(rival).offers, arena.match.character(rival).offers);
}

} // namespace
} // namespace stockade
