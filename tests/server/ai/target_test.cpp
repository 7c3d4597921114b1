#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

// What all monsters do alike with several players, with one who vanishes, and with one who cannot be reached.
namespace stockade {
namespace {

using enum State;

constexpr Vec2 middle = centreOf({15, 15});

std::string nameOfCase(const testing::TestParamInfo<std::string>& test) { return test.param; }

class Rivals : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Hunters, Rivals, testing::Values("stalker", "spitter", "ranger", "brute"), nameOfCase);

TEST_P(Rivals, ItKeepsItsTargetUntilAnotherIsClearlyNearer) {
    Theatre scene(openGround(30, 30), {.rules = "kinds." + GetParam() + ".speed = 1"});
    const UnitHandle monster = scene.add(GetParam(), middle);
    const auto isAfter = [&](UnitHandle player) {
        return std::ranges::any_of(scene.study(monster).shapes, [&](const DebugShape& figure) {
            return figure.shape == DebugShape::Shape::Line && figure.to == scene[player].position;
        });
    };
    const UnitHandle first = scene.dummy(middle + directionOf(20) * 100);
    scene.run(0.2F);
    const UnitHandle second = scene.dummy(middle + directionOf(-20) * 80);
    scene.run(0.6F);
    EXPECT_TRUE(isAfter(first));
    scene.put(second, middle + directionOf(-20) * 55);
    scene.run(0.6F);
    EXPECT_TRUE(isAfter(second));
}

class LostCauses : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(EveryMonster, LostCauses,
                         testing::Values("stalker", "spitter", "wisp", "scout", "ranger", "brute", "swarmling",
                                         "warlord"),
                         nameOfCase);

TEST_P(LostCauses, WheneverItsTargetVanishesItGoesForTheNext) {
    for (const float seconds : {0.1F, 0.5F, 1.2F, 2.1F}) {
        Theatre scene(openGround(30, 30));
        const UnitHandle monster = scene.add(GetParam(), middle);
        const UnitHandle first = scene.dummy(middle + Vec2{100, 0});
        scene.run(seconds);
        scene.remove(first);
        scene.run(6);
        const State state = scene[monster].state;
        EXPECT_TRUE(state == Idle || state == Roam || state == Wander) << nameOf(state) << " after " << seconds;
        const UnitHandle next = scene.dummy(scene[monster].position + directionOf(scene[monster].facing) * 90);
        EXPECT_LT(scene.until([&] { return scene.harmTo(next) > 0; }, 5), never) << seconds;
    }
}

TEST_P(LostCauses, ShutAwayFromTheTownCentreItSetsOutOnceThereIsAWay) {
    Theatre scene({".....TTT............", //
                   ".....TTT............", //
                   "..x..TTT.........C..", //
                   ".....TTT............", //
                   ".....TTT............"});
    scene.addToWave(GetParam(), scene.at('x'));
    const Structure& centre = *scene.world().structures.at(scene.tile('C'));
    const auto harmed = [&, whole = centre.health] {
        return scene.world().structures.at(scene.tile('C'))->health < whole;
    };
    scene.run(10);
    EXPECT_EQ(harmed(), GetParam() == "wisp");
    for (int n = 0; n < 15; ++n) scene.demolish({5 + n % 3, n / 3});
    EXPECT_LT(scene.until(harmed, 15), never);
}

TEST(NoRoom, EveryWalkerWaitsInACellOfOneTileAndLeavesWhenItOpens) {
    for (const char* kind : {"stalker", "scout", "ranger", "brute", "swarmling", "lumberjack"}) {
        Theatre scene({"xT.......", //
                       "#........", //
                       "......M.d", //
                       "T........"},
                      {.rules = "kinds.dummy.health = 1e6"});
        const UnitHandle walker = scene.add(kind, scene.at('x'), 180);
        EXPECT_LT(scene.film(walker, 6).farthestFrom(scene.at('x')), 12) << kind;
        scene.demolish({1, 0});
        EXPECT_GT(scene.film(walker, 8).farthestFrom(scene.at('x')), 2 * tileSize) << kind;
    }
}

} // namespace
} // namespace stockade
