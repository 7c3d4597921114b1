#include "server/match/commands/upgrades.hpp"
#include "server/sim/combat/combat.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

constexpr float tough = 1000;
const Vec2 field = centreOf(Hamlet::field);

/// Ada stands in the field, with no kit. Posts are monsters that never move.
class Cards : public testing::Test {
protected:
    UnitHandle post(Vec2 offset, float health = tough, float facing = 180, std::string_view kind = "post") {
        const UnitHandle unit = hamlet.add(kind, field + offset, facing, health);
        hamlet.step();
        return unit;
    }
    void take(std::string_view card) { grant(hamlet, ada, card); }
    /// What a hit of Ada's for 10 takes from it.
    float hit(UnitHandle victim) {
        const float before = hamlet[victim].health;
        hurt(hamlet.world(), hamlet[victim], {.damage = 10}, attackerOf(hamlet[ada]), hamlet[ada].position);
        return before - hamlet[victim].health;
    }
    void pressEast(PlayerInput input, float seconds) {
        input.setAim(0);
        hamlet.press(ada, input);
        hamlet.run(seconds);
    }
    void dashEast() {
        hamlet.hold(ada, {.moveX = 127, .dash = true});
        hamlet.run(0.2F);
        hamlet.hold(ada, {});
    }
    [[nodiscard]] float amountOf(std::string_view card, Perk perk) {
        return hamlet.world().book.cards[rowOf(hamlet.match.rules().upgradeNamed(card).value())].perks[perk];
    }

    Hamlet hamlet{{.rules = std::string(Hamlet::longDay) +
                            "horde.scouts = 0\nroles.warden.kit = []\n"
                            "kinds.post = { behaviour = 'spitter', wake_gap = 0, speed = 1, damage = 0 }\n"
                            "kinds.pillar = { like = 'post', health = 40 }\n"}};
    PlayerId ada = hamlet.join(field);
};

TEST_F(Cards, KindlingSetsAShotsVictimAlightAndBellowsThenHitsItHarder) {
    const UnitHandle monster = post({120, 0});
    take("bellows");
    EXPECT_EQ(hit(monster), 10);
    take("kindling");
    pressEast({.shoot = true}, 0.5F);
    ASSERT_TRUE(hamlet[monster].has(UnitFlag::Burning));
    EXPECT_NEAR(hit(monster), 10 * (1 + amountOf("bellows", Perk::AgainstBurning)), 0.01);
}

TEST_F(Cards, RimeSlowsABlowsVictimAndShatterThenHitsItHarder) {
    const UnitHandle monster = post({40, 0});
    take("shatter");
    EXPECT_EQ(hit(monster), 10);
    take("rime");
    pressEast({.strike = true}, 0.1F);
    ASSERT_TRUE(hamlet[monster].has(UnitFlag::Slowed));
    EXPECT_GT(hit(monster), 15);
}

TEST_F(Cards, BodkinPiercesAndBlastTipsBurst) {
    post({100, 0});
    const UnitHandle behind = post({180, 0});
    const UnitHandle beside = post({100, 27});
    pressEast({.shoot = true}, 1);
    EXPECT_EQ(hamlet[behind].health + hamlet[beside].health, 2 * tough);
    hamlet.world().player(ada)->motion.shootWait = 0;
    take("bodkin");
    take("blast_tips");
    pressEast({.shoot = true}, 1);
    EXPECT_LT(hamlet[behind].health, tough);
    EXPECT_LT(hamlet[beside].health, tough);
}

TEST_F(Cards, SomeHitHarderOnlyTheRightVictim) {
    const UnitHandle plain = post({60, 0});
    const std::vector<std::pair<const char*, UnitHandle>> cases{{"backstab", post({0, 60}, tough, 90)},
                                                                {"eagle_eye", post({-300, 0}, tough, 0)},
                                                                {"giant_slayer", post({0, -60}, tough, 90, "pillar")}};
    for (const auto& [card, victim] : cases) {
        EXPECT_EQ(hit(victim), 10) << card;
        take(card);
        EXPECT_GT(hit(victim), 14) << card;
        EXPECT_EQ(hit(plain), 10) << card;
    }
}

TEST_F(Cards, RampartAndLastDitchHitHarderOnlyAtTheRightMoment) {
    const UnitHandle monster = post({100, 0});
    take("rampart");
    take("last_ditch");
    EXPECT_EQ(hit(monster), 10);
    hamlet.build("wall", Hamlet::field + Tile{1, 0});
    const float onWall = hit(monster);
    EXPECT_GT(onWall, 14);
    maul(hamlet, hamlet[ada], 50);
    EXPECT_GT(hit(monster), onWall + 4);
}

TEST_F(Cards, SteadyAimEndsWithTheFirstStep) {
    const UnitHandle monster = post({100, 0});
    take("steady_aim");
    EXPECT_GT(hit(monster), 14);
    pressEast({.moveY = 127}, tickSeconds);
    EXPECT_EQ(hit(monster), 10);
}

TEST_F(Cards, OutriderEndsNearTheTownCentre) {
    const UnitHandle monster = post({100, 0});
    take("outrider");
    EXPECT_GT(hit(monster), 14);
    hamlet.put(hamlet[ada].handle, centreOf(Hamlet::middle + Tile{0, 3}));
    EXPECT_EQ(hit(monster), 10);
}

TEST_F(Cards, MercyFinishesTheBadlyHurtButNoBoss) {
    const UnitHandle monster = post({60, 0}, 100);
    const UnitHandle boss = post({0, 60}, 100);
    hamlet[boss].setFlag(UnitFlag::Boss, true);
    take("mercy");
    EXPECT_EQ(hit(monster), 10);
    hamlet[monster].health = hamlet[boss].health = 30;
    EXPECT_EQ(hit(boss), 10);
    const Unit& doomed = hamlet[monster];
    hurt(hamlet.world(), hamlet[monster], {.damage = 10}, attackerOf(hamlet[ada]), field);
    EXPECT_FALSE(doomed.present);
}

TEST_F(Cards, LeechHealsAndThornsPayBack) {
    const UnitHandle monster = post({40, 0});
    take("leech");
    take("thorns");
    hurt(hamlet.world(), hamlet[ada], {.damage = 20}, attackerOf(hamlet[monster]), field);
    EXPECT_EQ(hamlet[monster].health, tough - 20 * amountOf("thorns", Perk::Thorns));
    const float wounded = hamlet[ada].health;
    hit(monster);
    EXPECT_NEAR(hamlet[ada].health - wounded, 10 * amountOf("leech", Perk::Leech), 0.01);
}

TEST_F(Cards, PowderKegRunsDownALineUntilItIsSpentAndScavengerIsPaidForEach) {
    take("powder_keg");
    take("scavenger");
    for (int place = 0; place < 6; ++place) hamlet[post({45.0F + 40 * static_cast<float>(place), 0})].health = 2;
    const int wood = hamlet.standing().wood;
    pressEast({.strike = true}, tickSeconds);
    EXPECT_EQ(hamlet.count("post"), 2);
    EXPECT_EQ(hamlet.standing().wood - wood, static_cast<int>(4 * 8 * amountOf("scavenger", Perk::Bounty)));
}

TEST_F(Cards, WildfireSpreadsFromOneThatBurnsToDeath) {
    take("kindling");
    take("wildfire");
    post({120, 0}, 5);
    const UnitHandle neighbour = post({120, 45});
    pressEast({.shoot = true}, 1.5F);
    ASSERT_EQ(hamlet.count("post"), 1);
    EXPECT_TRUE(hamlet[neighbour].has(UnitFlag::Burning));
}

TEST_F(Cards, ADashTramplesBurnsShieldsAndLendsMomentumForAWhile) {
    const UnitHandle monster = post({50, 30});
    for (const char* card : {"trample", "fire_trail", "ghost_step", "momentum"}) take(card);
    dashEast();
    EXPECT_LT(hamlet[monster].health, tough - 5);
    EXPECT_TRUE(hamlet[monster].has(UnitFlag::Burning));
    EXPECT_GT(hit(monster), 14);
    maul(hamlet, hamlet[ada], 10);
    EXPECT_EQ(hamlet[ada].health, 100);
    hamlet.run(2);
    EXPECT_EQ(hit(monster), 10);
    maul(hamlet, hamlet[ada], 10);
    EXPECT_EQ(hamlet[ada].health, 90);
}

TEST_F(Cards, NoRateOfDashingMakesAGhostUntouchable) {
    for (const char* card : {"ghost_step", "dash", "dash"}) take(card);
    hamlet.hold(ada, {.moveY = 127, .dash = true});
    for (int tick = 0; tick < 120; ++tick) {
        hamlet.step();
        maul(hamlet, hamlet[ada], 0.5F);
    }
    EXPECT_LT(hamlet[ada].health, 95);
}

TEST_F(Cards, NinthLifeSavesOnceANightEvenAcrossASave) {
    take("ninth_life");
    maul(hamlet, hamlet[ada], 500);
    EXPECT_EQ(hamlet[ada].health, 100);
    hamlet.saveAndResume();
    maul(hamlet, hamlet[ada], 500);
    EXPECT_TRUE(hamlet.match.character(ada).downUntil);
}

TEST_F(Cards, TinkerMendsOnlyWhatIsNearAndBannerShieldsAFriend) {
    const StructureHandle near = hamlet.build("wall", Hamlet::field + Tile{3, 0});
    const StructureHandle far = hamlet.build("wall", Hamlet::field + Tile{9, 0});
    const auto wall = [&](StructureHandle handle) -> Structure& { return *hamlet.world().structures.find(handle); };
    for (const StructureHandle handle : {near, far}) damage(hamlet.world(), wall(handle), 50);
    const PlayerId bram = hamlet.join(field + Vec2{0, 80});
    take("tinker");
    take("banner");
    hamlet.run(3);
    EXPECT_NEAR(wall(near).health - wall(far).health, 3 * amountOf("tinker", Perk::Mending), 0.01);
    maul(hamlet, hamlet[bram], 20);
    EXPECT_NEAR(hamlet[bram].health, 100 - 20 * (1 - amountOf("banner", Perk::Banner)), 0.01);
}

TEST_F(Cards, ForemanHastensATower) {
    hamlet.build("tower", Hamlet::field + Tile{2, 2});
    const UnitHandle monster = post({200, 0}, 10'000);
    const auto dealtOver = [&](float seconds) {
        const float before = hamlet[monster].health;
        hamlet.run(seconds);
        return before - hamlet[monster].health;
    };
    const float usual = dealtOver(20);
    take("foreman");
    EXPECT_GT(dealtOver(20), usual * 1.25F);
}

TEST_F(Cards, OneThatNeedsAPartnerIsOfferedOnlyBesideIt) {
    const UpgradeId shatter = hamlet.match.rules().upgradeNamed("shatter").value();
    const auto isEverOffered = [&] {
        Player& player = *hamlet.world().player(ada);
        bool offered = false;
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            hamlet.world().seed = seed;
            player.picksDue = 1;
            dealOffers(hamlet.world(), player);
            offered = offered || std::ranges::count(player.offers, shatter) > 0;
        }
        return offered;
    };
    EXPECT_FALSE(isEverOffered());
    take("rime");
    EXPECT_TRUE(isEverOffered());
}

} // namespace
} // namespace stockade
