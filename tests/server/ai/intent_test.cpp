// The interface between a behaviour and the match, used as a behaviour would use it.
#include "server/ai/agent/intent.hpp"
#include "server/ai/level_of_detail.hpp"
#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

/// One thought of a stalker that has a dummy in the open to its east, and a nearer one behind rock.
struct OneThought : testing::Test {
    OneThought() { reindex(scene.world()); }

    Theatre scene{{"s....x", //
                   "##....", //
                   "y....."}};
    const UnitHandle inTheOpen = scene.dummy(scene.at('x'));
    const UnitHandle hidden = scene.dummy(scene.at('y'));
    Unit& stalker = scene.the("stalker");
    const Navigation navigation = [this] {
        Navigation made;
        made.addUsualBodies(scene.world());
        return made;
    }();
    const Senses senses{scene.world(), navigation, stalker};
    Mind mind;
    IntentQueue queue;
    Intent intent{senses, mind, queue};
};

TEST_F(OneThought, SensesFindTheNearestPlayerThatAFilterAccepts) {
    const auto visible = [&](const Unit& player) { return senses.canSee(player.position); };
    EXPECT_EQ(senses.nearestPlayer(), &scene[hidden]);
    EXPECT_EQ(senses.nearestPlayer(200, visible), &scene[inTheOpen]);
    EXPECT_EQ(senses.nearestPlayer(100, visible), nullptr);
    EXPECT_TRUE(senses.hasPathTo(scene.at('y')));
    EXPECT_FALSE(senses.canWalkStraightTo(scene.at('y')));
}

TEST_F(OneThought, AnIntentChangesNothingUntilItIsCommitted) {
    const std::uint64_t before = scene.match.hash();
    intent.become(State::Chase, "is under test");
    intent.walk({0, 1}, 60);
    intent.strike(inTheOpen, {.damage = 5, .cooldown = 1});
    EXPECT_EQ(scene.match.hash(), before);
    EXPECT_EQ(intent.state(), State::Chase);

    intent.commitTo(stalker);
    EXPECT_EQ(stalker.state, State::Chase);
    EXPECT_EQ(stalker.heading, (Vec2{0, 1}));
    EXPECT_EQ(stalker.speed, 60);
    EXPECT_EQ(stalker.facing, 90);
    ASSERT_EQ(queue.actions.size(), 1U);
    carryOut(scene.world(), queue.actions[0]);
    EXPECT_EQ(scene.harmTo(inTheOpen), 5);
}

TEST_F(OneThought, AnIntentThatIsLeftAloneCarriesOn) {
    intent.become(State::Roam, "is under test");
    intent.walk({-1, 0}, 30);
    intent.commitTo(stalker);
    Intent(senses, mind, queue).commitTo(stalker);
    EXPECT_EQ(stalker.state, State::Roam);
    EXPECT_EQ(stalker.speed, 30);
    EXPECT_EQ(stalker.facing, 180);
}

TEST_F(OneThought, RepeatedAttacksAndRequestsAreQueuedOnce) {
    for (int n = 0; n < 2; ++n) {
        intent.strike(inTheOpen, {.damage = 5, .cooldown = 1});
        intent.requestPath();
        intent.requestTree({});
    }
    EXPECT_EQ(queue.actions.size(), 1U);
    EXPECT_EQ(queue.pathRequests.size(), 1U);
    EXPECT_EQ(queue.treeRequests.size(), 1U);
}

TEST(LevelOfDetail, InALargeMatchOnlyThoseNearAPlayerThinkOnEveryTick) {
    Arena arena(openGround(100, 4));
    arena.join({48, 48});
    World& world = arena.world();
    reindex(world);
    LevelOfDetail detail(world.grid.bounds());
    const auto thoughtsInEightTicks = [&](Vec2 position) {
        int thoughts = 0;
        for (int tick = 0; tick < 8; ++tick) {
            world.now = world.now + 1;
            detail.refresh(world);
            thoughts += detail.thinksNow(0, {.position = position}) ? 1 : 0;
        }
        return thoughts;
    };
    world.creatures = 500;
    EXPECT_EQ(thoughtsInEightTicks({3000, 48}), 8);
    world.creatures = 501;
    EXPECT_EQ(thoughtsInEightTicks({3000, 48}), 2);
    EXPECT_EQ(thoughtsInEightTicks({1200, 48}), 8);
}

} // namespace
} // namespace stockade
