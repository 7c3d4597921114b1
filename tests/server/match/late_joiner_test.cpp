#include "server/sim/combat/combat.hpp"
#include "tests/client/playtest/playtest.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

std::vector<StructureSighting> villageIn(std::span<const StructureSighting> structures) {
    std::vector village(structures.begin(), structures.end());
    std::ranges::sort(village, {}, &StructureSighting::serial);
    return village;
}

TEST(LateJoiner, OnNightSevenSeesTheSameVillageAndIsArmedLikeTheOthers) {
    Playtest test(Hamlet::meadow(), badLink,
                  {.rules =
                       "survival = { first_day_seconds = 20, day_seconds = 1, starting_wood = 2000 }\n"
                       "waves = { surge_seconds = 1, lull_seconds = 0, linger_seconds = 3, boss_linger_seconds = 3 }\n"
                       "nights.7 = { surges = 20, monsters = { swarmling = 60 } }",
                   .mode = Mode::Survival,
                   .computerPlayers = 2});
    const Match& match = test.arena().match;
    const Tester& early = test.join(1);
    ASSERT_TRUE(test.runUntil([&] { return match.standing().night == 7; }, 100));
    test.run(2);
    damage(test.arena().world(), *test.arena().world().structures.at(Hamlet::middle), 500);

    const Tester& late = test.join(2, {"Bram"});
    test.paused = true;
    test.run(3);
    const Scene scene = late.scene();
    EXPECT_EQ(scene.standing.night, 7);
    EXPECT_EQ(scene.standing.phase, Phase::Night);
    EXPECT_EQ(scene.standing, early.scene().standing);
    EXPECT_GT(scene.structures.size(), 20U);
    EXPECT_EQ(scene.structures.size(), match.structures().size());
    EXPECT_EQ(villageIn(scene.structures), villageIn(early.scene().structures));

    EXPECT_EQ(scene.own->upgrades.size(), 6U);
    EXPECT_EQ(match.character(PlayerId{0}).upgrades.size(), 6U);
    EXPECT_NE(scene.own->abilities, startingAbilities(scene.rules));
    EXPECT_LT(distance(scene.own->motion.position, test.arena().at('C')), 6 * tileSize);
}

} // namespace
} // namespace stockade
