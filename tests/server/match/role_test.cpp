#include "server/match/commands/upgrades.hpp"
#include "server/sim/combat/combat.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

const Vec2 field = centreOf(Hamlet::field);

/// Ada and Bram stand in the field, and a monster that never moves stands near.
class Roles : public testing::Test {
protected:
    std::string roleOf(PlayerId player) {
        return hamlet.match.rules()[hamlet.match.character(player).abilities.role.value()].name;
    }
    std::string become(PlayerId player, std::string_view role) {
        return refusalOf(hamlet, player, RoleOrder{hamlet.match.rules().roleNamed(role).value()});
    }
    void useAbilityOf(std::string_view role) {
        ASSERT_EQ(become(ada, role), "");
        ASSERT_EQ(refusalOf(hamlet, ada, AbilityOrder{}), "");
    }
    float lossTo(float blow, PlayerId player) {
        const float before = hamlet[player].health;
        maul(hamlet, hamlet[player], blow);
        return before - hamlet[player].health;
    }

    Hamlet hamlet{
        {.rules = std::string(Hamlet::longDay) +
                  "horde.scouts = 0\nkinds.post = { behaviour = 'spitter', wake_gap = 0, speed = 1, damage = 0 }\n"}};
    PlayerId ada = hamlet.join(field);
    PlayerId bram = hamlet.join(field + Vec2{0, 80});
    UnitHandle monster = hamlet.add("post", field + Vec2{100, 0}, 0, 1000);
};

TEST_F(Roles, NewcomersFillTheTeamOutAndHoldTheirKits) {
    const PlayerId third = hamlet.join(field - Vec2{0, 80});
    const PlayerId fourth = hamlet.join(field - Vec2{80, 0});
    EXPECT_THAT((std::vector{roleOf(ada), roleOf(bram), roleOf(third), roleOf(fourth)}),
                testing::ElementsAre("warden", "hunter", "builder", "healer"));
    const Rules& rules = hamlet.match.rules();
    EXPECT_EQ(rules[hamlet.match.character(ada).abilities.strike].name, "axe");
    EXPECT_EQ(rules[hamlet.match.character(bram).abilities.shoot].name, "longbow");
    EXPECT_THAT(hamlet.match.character(ada).upgrades, testing::IsEmpty());
}

TEST_F(Roles, AChangeSwapsTheKitAndKeepsPicksAndTheCooldownAcrossASave) {
    grant(hamlet, ada, "knives");
    useAbilityOf("warden");
    ASSERT_EQ(become(ada, "hunter"), "");
    hamlet.saveAndResume();
    const Abilities abilities = hamlet.match.character(ada).abilities;
    EXPECT_EQ(roleOf(ada), "hunter");
    EXPECT_EQ(hamlet.match.rules()[abilities.strike].name, "sword");
    EXPECT_EQ(hamlet.match.rules()[abilities.shoot].name, "knives");
    EXPECT_EQ(refusalOf(hamlet, ada, AbilityOrder{}), "Your ability is not ready");
    hamlet.run(30);
    EXPECT_EQ(refusalOf(hamlet, ada, AbilityOrder{}), "");
}

TEST_F(Roles, ByNightOnlyOneWhoHasNeverChosenCan) {
    ASSERT_EQ(become(ada, "builder"), "");
    for (const PlayerId player : {ada, bram}) hamlet.command(player, Order(ReadyOrder{}));
    hamlet.runTo(Phase::Night);
    EXPECT_EQ(become(ada, "healer"), "You can change your role by day");
    EXPECT_EQ(become(bram, "healer"), "");
    EXPECT_EQ(refusalOf(hamlet, bram, RoleOrder{RoleId{200}}), "There is no such role");
}

TEST_F(Roles, AWardenShieldsAFriendForAWhileAndThrowsMonstersBack) {
    useAbilityOf("warden");
    EXPECT_LT(lossTo(20, bram), 10);
    EXPECT_TRUE(hamlet[bram].has(UnitFlag::Marked));
    hamlet.run(10);
    EXPECT_NEAR(lossTo(20, bram), 20, 0.01);
    EXPECT_FALSE(hamlet[bram].has(UnitFlag::Marked));
    EXPECT_GT(hamlet[monster].position.x, field.x + 140);
}

TEST_F(Roles, AHuntersMarkAddsToAFriendsBlow) {
    useAbilityOf("hunter");
    hurt(hamlet.world(), hamlet[monster], {.damage = 10}, attackerOf(hamlet[bram]), field);
    EXPECT_LT(hamlet[monster].health, 987);
    EXPECT_NEAR(lossTo(20, bram), 20, 0.01);
}

TEST_F(Roles, ABuilderMendsEachBuildingOnceForNoWood) {
    const StructureHandle house = hamlet.build("house", Hamlet::field - Tile{4, 0});
    damage(hamlet.world(), *hamlet.world().structures.find(house), 140);
    const int wood = hamlet.standing().wood;
    useAbilityOf("builder");
    EXPECT_EQ(hamlet.world().structures.find(house)->health, 10 + hamlet.world().book.abilities[2].mend);
    EXPECT_EQ(hamlet.standing().wood, wood);
}

TEST_F(Roles, AHealerRevivesTheDowned) {
    maul(hamlet, hamlet[bram], 1000);
    EXPECT_EQ(refusalOf(hamlet, bram, AbilityOrder{}), "You cannot do that while down");
    useAbilityOf("healer");
    EXPECT_FALSE(hamlet.match.character(bram).downUntil);
    EXPECT_EQ(hamlet.world().player(ada)->tally.revives, 1);
}

TEST_F(Roles, AHealerDoesNothingForAMonsterThatCannotBeHurt) {
    hamlet[monster].health = 100;
    ASSERT_EQ(become(ada, "healer"), "");
    hamlet[monster].state = State::Dive;
    hamlet.command(ada, Order(AbilityOrder{}));
    EXPECT_EQ(hamlet[monster].health, 100);
}

TEST_F(Roles, AChangeNeitherDealsNewCardsNorStacksOnePastItsLimit) {
    grant(hamlet, bram, "thorns");
    Player& player = *hamlet.world().player(bram);
    const float thorns = player.perks[Perk::Thorns];
    player.picksDue = 1;
    dealOffers(hamlet.world(), player);
    const std::vector<UpgradeId> offers = player.offers;
    for (const char* role : {"healer", "builder", "warden"}) {
        ASSERT_EQ(become(bram, role), "");
        EXPECT_EQ(player.offers, offers);
    }
    EXPECT_EQ(player.perks[Perk::Thorns], thorns);
}

TEST(Role, IsNotInAHunt) {
    Arena arena(openGround(10, 10));
    const PlayerId ada = arena.join({100, 100});
    EXPECT_FALSE(arena.match.character(ada).abilities.role);
    EXPECT_EQ(refusalOf(arena, ada, AbilityOrder{}), "Not in this mode");
}

TEST(Role, LeavesAPlayerTheWeaponThatARulesFileStartsThemWith) {
    Hamlet hamlet({.rules = "player.strike = 'flail'"});
    const PlayerId ada = hamlet.join(field);
    EXPECT_EQ(hamlet.match.rules()[hamlet.match.character(ada).abilities.strike].name, "flail");
}

TEST(Role, APilotUsesItsAbilityOnACrowdAndNotBefore) {
    Hamlet hamlet({.rules = Hamlet::longDay, .computerPlayers = 1});
    hamlet.run(2);
    const auto used = [&] { return hamlet.match.character(PlayerId{0}).abilities.abilityReadyAt != Tick{}; };
    EXPECT_FALSE(used());
    const Vec2 here = hamlet[PlayerId{0}].position;
    for (int n = 0; n < 8; ++n) hamlet.add("brute", here + Vec2{static_cast<float>(n) * 20 - 70, 70});
    EXPECT_TRUE(hamlet.runUntil(used, 2));
}

TEST(Mutator, MultipliesTheScore) {
    Hamlet hamlet({.rules = std::string(Hamlet::longDay) +
                            "mutators = { one.score = 1.5, two.score = 1.5 }\nfactors.monster_health = 1.3"});
    const PlayerId ada = hamlet.join(field);
    PlayerInput strike{.strike = true};
    strike.setAim(0);
    hamlet.hold(ada, strike);
    for (int kills = 0; kills < 4; ++kills) {
        hamlet.add("swarmling", field + Vec2{30, 0});
        hamlet.run(1);
    }
    EXPECT_EQ(hamlet.world().player(ada)->tally.score, 9);
}

} // namespace
} // namespace stockade
