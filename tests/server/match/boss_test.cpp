// The rules say who the boss is, and its size does not.
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A first night that only the test's own blows change, with a wave that counts as routed from the start.
ArenaOptions nightOf(const std::string& night) {
    return {.rules = "survival.first_day_seconds = 1\nwaves = { rout_share = 1, rout_seconds = 1 }\n"
                     "kinds = { town_centre.health = 1e6, brute.speed = 1, warlord.speed = 1 }\n"
                     "[nights.1]\nsurges = 1\n" +
                     night};
}

/// As a client is told of them.
std::vector<UnitSighting> bossesIn(const Arena& arena) {
    std::vector<UnitSighting> seen;
    arena.match.collectSightings(arena.match.grid().bounds(), seen);
    std::erase_if(seen, [](const UnitSighting& unit) { return !unit.has(UnitFlag::Boss); });
    return seen;
}

TEST(Boss, ASmallOneHoldsOffTheDawnUntilItFalls) {
    Hamlet hamlet(nightOf("boss = 'brute'\nmonsters = { brute = 3, stalker = 0, swarmling = 0 }"));
    EXPECT_THAT(heardOver(hamlet, 40), HasSubstr("the brute and brutes"));
    EXPECT_EQ(hamlet.standing().phase, Phase::Night);
    ASSERT_EQ(bossesIn(hamlet).size(), 1U);

    maul(hamlet, hamlet[hamlet.world().boss], 1000);
    EXPECT_THAT(heardOver(hamlet, 1.5F), HasSubstr("The brute has fallen"));
    EXPECT_EQ(hamlet.standing().phase, Phase::Day);
}

TEST(Boss, ALargeMonsterIsNoneUnlessTheNightSaysSo) {
    Hamlet hamlet(nightOf("monsters = { warlord = 2, stalker = 0, swarmling = 0 }"));
    EXPECT_THAT(heardOver(hamlet, 12), HasSubstr(": warlords"));
    EXPECT_TRUE(bossesIn(hamlet).empty());
    maul(hamlet, hamlet.the("warlord"), 1000);
    EXPECT_THAT(heardOver(hamlet, 20), Not(HasSubstr("has fallen")));
    EXPECT_EQ(hamlet.standing().phase, Phase::Day);
}

TEST(Boss, IsTheSameOneAfterASaveAndNoneIfItHadFallen) {
    for (const std::string health : {"1", "3"}) {
        Hamlet hamlet(nightOf("boss = 'brute'\nmonsters.brute = 9\nboss_health = " + health));
        hamlet.run(12);
        const Vec2 place = bossesIn(hamlet).at(0).position;
        hamlet.saveAndResume();
        ASSERT_EQ(bossesIn(hamlet).size(), 1U);
        EXPECT_EQ(bossesIn(hamlet)[0].position, place);

        maul(hamlet, hamlet[hamlet.world().boss], 1000);
        hamlet.step();
        hamlet.saveAndResume();
        EXPECT_TRUE(bossesIn(hamlet).empty());
    }
}

TEST(Boss, OutsideAWaveIsOfAKindThatOnlyEverLeadsOne) {
    Arena arena(openGround(20, 20),
                {.rules = "kinds.imp.like = 'wisp'\nnights.1.boss = 'imp'\nnights.2.boss = 'brute'"});
    EXPECT_TRUE(arena[arena.add("warlord", {300, 300})].isBoss());
    EXPECT_TRUE(arena[arena.add("imp", {100, 100})].isBoss());
    EXPECT_FALSE(arena[arena.add("brute", {100, 200})].isBoss());
}

} // namespace
} // namespace stockade
