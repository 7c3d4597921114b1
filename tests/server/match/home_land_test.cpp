// Which boss comes, by the map's land and the rules.
#include "server/content/rules_file.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::Not;

MatchSetup setupIn(const std::string& land, int night, const std::string& rules = "",
                   const Drawing& rows = Hamlet::meadow()) {
    Level level = drawnLevel(rows);
    level.land = land;
    return setupOf(level, {.rules = "survival = { first_day_seconds = 0, skipped_night_seconds = 0 }\n" + rules,
                           .mode = Mode::Survival,
                           .startNight = night});
}

std::string firstForecast(const MatchSetup& setup) {
    const Match match(setup);
    return match.rules()[match.standing().forecast.kinds.front()].name;
}

std::string duskOf(Match& match) {
    match.step();
    return match.announcements().front().text;
}

TEST(HomeLand, ItsBossLeadsNightsFiveAndTenAndEndlessOnes) {
    for (const auto& [land, boss] : {std::pair{"forest", "elder"},
                                     {"river", "serpent"},
                                     {"pass", "warlord"},
                                     {"marsh", "hag"},
                                     {"", "warlord"},
                                     {"moon", "warlord"}}) {
        for (const int night : {5, 10, 15}) EXPECT_EQ(firstForecast(setupIn(land, night)), boss) << land << night;
        EXPECT_NE(firstForecast(setupIn(land, 6)), boss);
    }
}

TEST(HomeLand, TheTitleAndTheStoryAreOfTheBossThatComes) {
    Match match(setupIn("marsh", 5));
    EXPECT_EQ(duskOf(match), "Night 5: The hag");
    EXPECT_THAT(match.rules().story[4], HasSubstr("lamps"));
}

TEST(HomeLand, WhatAFileSaysOfANightHoldsInEveryLand) {
    const MatchSetup own = setupIn("marsh", 5, "nights.5.boss = 'warlord'");
    EXPECT_EQ(firstForecast(own), "warlord");
    EXPECT_THAT(Match(own).rules().story[4], Not(HasSubstr("lamps")));
    EXPECT_EQ(firstForecast(setupIn("marsh", 10, "nights.5.boss = 'warlord'")), "hag");

    Match retitled(setupIn("marsh", 5, "nights.5.title = 'Trouble'"));
    EXPECT_EQ(duskOf(retitled), "Night 5: Trouble");
    EXPECT_THAT(retitled.rules().story[4], HasSubstr("lamps"));
}

TEST(HomeLand, AFileCanAddALandAndGiveLandsAnotherNight) {
    EXPECT_EQ(firstForecast(setupIn("moon", 5, "lands.moon.boss = 'brute'")), "brute");
    EXPECT_EQ(firstForecast(setupIn("river", 2, "nights.2.by_land = true")), "serpent");
    for (const auto& [rules, fault] : {std::pair{"lands.moon.boss = 'tower'", "lands.moon.boss"},
                                       {"lands.marsh.nights.last.title = 'Oh'", "numbered from 1"},
                                       {"lands.marsh.bos = 'hag'", "bos"}}) {
        EXPECT_THAT([text = rules] { return parseRules(text, "a.toml"); },
                    testing::ThrowsMessage<BadInput>(HasSubstr(fault)));
    }
}

TEST(HomeLand, AnOldFilesOwnKindsKeepTheirNamesBesideTheBosses) {
    const std::string old = "kinds.hag = { like = 'wisp', health = 9 }\nkinds.roots.like = 'arrow'";
    const Match match(setupIn("marsh", 5, old));
    const Rules& rules = match.rules();
    EXPECT_EQ(rules[rules.kindNamed("hag").value()].health, 9);
    EXPECT_EQ(rules[match.standing().forecast.kinds.front()].radius, 44);
}

TEST(HomeLand, EachBossIsStillOneAfterASaveAndRazesTheVillage) {
    Drawing rows = Hamlet::meadow();
    for (int y = 18; y < 21; ++y) rows[y].replace(38, 24, 24, '~');
    for (const char* land : {"forest", "river", "marsh"}) {
        MatchSetup setup =
            setupIn(land, 1, "nights.1 = { by_land = true, monsters = { stalker = 0, swarmling = 0 } }", rows);
        Match before(setup);
        for (int tick = 0; tick < ticksIn(4); ++tick) before.step();
        const Unit boss = *before.world().present(before.world().boss);
        EXPECT_EQ(boss.state == State::Dive, land == std::string("river"));

        setup.rulebook = parseSavedRules(setup.rulebook->text);
        Match after(setup, before.save());
        const Unit* same = after.world().present(after.world().boss);
        ASSERT_NE(same, nullptr) << land;
        EXPECT_EQ(same->kind, boss.kind);
        EXPECT_LT(distance(same->position, boss.position), 4 * tileSize);
        while (after.standing().phase == Phase::Night) after.step();
        EXPECT_EQ(after.standing().outcome, Outcome::Lost) << land;
    }
}

} // namespace
} // namespace stockade
