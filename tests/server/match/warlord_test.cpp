#include "server/content/map_file.hpp"
#include "server/sim/combat/combat.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade {
namespace {

/// A warlord on its way to the town centre, by a day that outlasts the test.
class Duel : public Hamlet {
public:
    explicit Duel(int night = 5)
        : Hamlet({.rules = std::string(longDay) + "kinds.player.health = 1000\nkinds.warlord.minions = 7",
                  .startNight = night}),
          warlord(add("warlord", at('L'), 180)), ada(join(at('L') - Vec2{90, 0})) {}

    bool reaches(State state, float limit) {
        return runUntil([&] { return (*this)[warlord].state == state; }, limit).has_value();
    }
    void loseAThird() {
        Unit& unit = (*this)[warlord];
        hurt(world(), unit, {.damage = world().detailsOf(unit).maxHealth * 0.34F}, {}, {});
    }
    /// The kinds of mark that it makes while the player keeps that far before it.
    std::set<std::string> marksOver(float seconds, float away) {
        std::set<std::string> marks;
        for (int tick = 0; tick < ticksIn(seconds); ++tick) {
            put((*this)[ada].handle, (*this)[warlord].position + Vec2{0, away});
            step();
            for (const Projectile& mark : world().projectiles) marks.insert(match.rules()[mark.kind].name);
        }
        return marks;
    }

    UnitHandle warlord;
    PlayerId ada;
};

TEST(Warlord, MarksTheGroundBeforeItSlamsSoThatAPlayerCanWalkClear) {
    for (const bool walks : {false, true}) {
        Duel duel;
        ASSERT_TRUE(duel.reaches(State::WindUp, 1));
        EXPECT_EQ(duel.count("slam"), 1);
        duel.run(0.3F); // To react.
        if (walks) duel.hold(duel.ada, {.moveY = 127});
        duel.run(0.6F);
        EXPECT_EQ(duel[duel.ada].health, 1000);
        duel.run(0.3F);
        EXPECT_EQ(duel[duel.ada].health < 1000, !walks);
    }
}

TEST(Warlord, WoundedItCallsForHelpAndChargesAndIsThenDazed) {
    Duel duel;
    duel.put(duel[duel.ada].handle, duel.at('L') - Vec2{220, 0});
    duel.step();
    duel.loseAThird();
    ASSERT_TRUE(duel.reaches(State::Summon, 1));
    EXPECT_EQ(duel.count("swarmling"), 7);
    ASSERT_TRUE(duel.reaches(State::Charge, 4));
    ASSERT_TRUE(duel.reaches(State::Stunned, 1.1F));
    EXPECT_LT(duel[duel.warlord].position.x, duel.at('L').x - 250);
    EXPECT_LE(duel[duel.ada].health, 980);
}

TEST(Warlord, HasOtherAttacksOnItsSecondComing) {
    using Marks = std::set<std::string>;
    EXPECT_EQ(Duel(5).marksOver(10, 200), Marks());
    Duel second(10);
    EXPECT_EQ(second.marksOver(10, 200), Marks{"boulder"});
    second.loseAThird();
    EXPECT_TRUE(second.marksOver(15, 200).contains("tremor"));
}

TEST(Warlord, BreaksThroughAWallAndRazesTheTownCentre) {
    Duel duel;
    duel.command(duel.ada, Leave{});
    for (int y = 0; y < duel.match.grid().height(); ++y) duel.build("wall", {45, y});
    EXPECT_TRUE(duel.runUntil([&] { return duel.standing().outcome == Outcome::Lost; }, 180));
}

class BossOnAMap : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Each, BossOnAMap, testing::Values("warlord", "elder", "serpent", "hag"),
                         [](const auto& test) { return test.param; });

TEST_P(BossOnAMap, ReachesTheVillageFromEveryLair) {
    const std::string rules = "survival.first_day_seconds = 0\nkinds.town_centre.health = 10000\n"
                              "kinds." +
                              GetParam() +
                              ".wrecking = 1000\n"
                              "nights.1 = { boss = '" +
                              GetParam() + "', monsters = { stalker = 0, swarmling = 0 } }";
    int marches = 0;
    for (const std::string& name : shippedMaps()) {
        const Level level = loadMap(name).level;
        for (const LevelObject& lair : level.objects) {
            if (lair.kind != "lair") continue;
            Level alone = level;
            std::erase_if(alone.objects,
                          [&](const LevelObject& other) { return other.kind == "lair" && other != lair; });
            Match match(setupOf(alone, {.rules = rules, .mode = Mode::Survival}));
            while (match.standing().night == 1 && match.standing().phase != Phase::Over) match.step();
            EXPECT_EQ(match.standing().outcome, Outcome::Lost) << name << ", from x = " << lair.position.x;
            ++marches;
        }
    }
    EXPECT_GE(marches, 11);
}

} // namespace
} // namespace stockade
