// How a client joins a match, and what it knows of it.
#include "server/sim/combat/combat.hpp"
#include "server/sim/spawning.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/view/view_area.hpp"
#include "tests/client/playtest/playtest.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade {
namespace {

using namespace std::chrono_literals;

const Hello spectator{.name = "Eve", .spectate = true};
constexpr LinkConditions outage{.loss = 1};

double bytesPerSecondOver(Playtest& test, const Tester& tester, float seconds) {
    const std::uint64_t before = tester.link.totals().bytesIn;
    test.run(seconds);
    return static_cast<double>(tester.link.totals().bytesIn - before) / seconds;
}

TEST(Joining, BringsTheRulesTheMapAndWhatStandsOnIt) {
    Drawing rows = openGround(300, 300);
    Random random(1);
    for (std::string& row : rows) std::ranges::generate(row, [&] { return "....#~T"[random.below(7)]; });
    Playtest test(rows, badLink);
    const Match& match = test.arena().match;
    const Scene scene = test.join(1).scene();

    EXPECT_EQ(encodeFromServer(scene.rules), encodeFromServer(match.rules()));
    EXPECT_EQ(scene.structures.size(), match.structures().size());
    int wrong = 0;
    Footprint{{}, 300}.forEachTile([&](Tile tile) {
        wrong += scene.grid.terrain(tile) != match.grid().terrain(tile) ? 1 : 0;
        wrong += scene.grid.obstacle(tile) != match.grid().obstacle(tile) ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0);
}

TEST(Joining, AServerThatDoesNotAnswerIsNotDialledAgain) {
    Playtest test(openGround(9, 9), outage);
    Tester& ada = test.dial(1);
    EXPECT_TRUE(test.runUntil([&] { return ada.link.state() == LinkState::Failed; }, 5));
    EXPECT_EQ(ada.link.failure().reason, CloseReason::NoAnswer);
}

TEST(Joining, TheNextMatchReplacesTheLastWhateverIsStillInFlight) {
    Playtest test(openGround(30, 20), {.delay = 100ms, .jitter = 90ms, .loss = 0.2F}, {.spawns = {{"dummy", 30}}});
    Tester& ada = test.join(1);
    ada.held.setMove({1, 0});
    test.run(2);
    ada.events = {};
    test.startMatch(openGround(12, 12));
    test.run(5);

    ASSERT_EQ(ada.link.state(), LinkState::Playing);
    EXPECT_TRUE(ada.events.newMatch);
    EXPECT_EQ(ada.scene().grid.width(), 12);
    EXPECT_EQ(ada.scene().units.size(), 1U);
    EXPECT_EQ(ada.link.focus(), test.arena()[ada.seat()].position);
    EXPECT_EQ(ada.link.totals().rejoins, 0U);
}

/// Dummies that come, run in and out of view, and die, so that slots and indexes are reused all the time.
class Churn {
public:
    Churn(Arena& arena, std::uint64_t seed) : arena_(arena), random_(seed) {}

    struct Life {
        Tick born{};
        std::vector<Vec2> path; ///< From then on, a place for each tick.
    };
    std::map<Serial, Life> lives;

    void step() {
        if (random_.chance(0.7F)) {
            const Vec2 place{random_.between(100, 2400), random_.between(100, 1500)};
            runners_.emplace_back(arena_.add("dummy", place),
                                  directionOf(random_.between(0, 360)) * random_.between(0, 4));
            lives[arena_[runners_.back().first].serial].born = arena_.match.now() + 1;
        }
        if (runners_.size() > 60) {
            const auto victim = runners_.begin() + random_.below(60);
            despawn(arena_.world(), arena_[victim->first]);
            runners_.erase(victim);
        }
        for (const auto& [handle, stride] : runners_) {
            Unit& unit = arena_[handle];
            relocate(arena_.world(), unit, arena_.match.grid().bounds().grown(-20).nearestTo(unit.position + stride));
            lives[unit.serial].path.push_back(unit.position);
        }
    }

private:
    Arena& arena_;
    Random random_;
    std::vector<std::pair<UnitHandle, Vec2>> runners_;
};

class Churning : public testing::TestWithParam<int> {};

TEST_P(Churning, LeavesNoGhostAndNobodyInvisible) {
    const auto seed = static_cast<std::uint64_t>(GetParam());
    Playtest test(openGround(80, 50), {.delay = 100ms, .jitter = 60ms, .loss = 0.3F, .duplicates = 0.1F},
                  {.seed = seed});
    Churn churn(test.arena(), seed);
    test.beforeStep = [&] { churn.step(); };
    Tester& eve = test.join(1, spectator);
    int ghosts = 0;
    int sightings = 0;
    eve.eachFrame = [&](const Scene& scene) {
        std::set<Serial> seen;
        for (const UnitSighting& unit : scene.units) {
            const Churn::Life& life = churn.lives.at(unit.serial);
            const int age = scene.now - life.born;
            const int last = static_cast<int>(life.path.size()) - 1;
            const bool real = age >= 0 && age < last + 40 && within(unit.position, life.path[std::min(age, last)], 60);
            ghosts += real && seen.insert(unit.serial).second ? 0 : 1;
            ++sightings;
        }
    };
    test.run(15);
    EXPECT_EQ(ghosts, 0);
    EXPECT_GT(sightings, 10'000);

    eve.eachFrame = {};
    test.network.setConditions(outage);
    test.run(3);
    test.network.setConditions(badLink);
    test.run(0.5F);
    test.beforeStep = {};
    test.run(2);
    const Box view = viewAbout(eve.link.focus(), eve.scene().grid);
    std::size_t matched = 0;
    for (const Unit& unit : test.arena().world().units) {
        const UnitSighting* shown = drawn(eve.scene(), unit.serial);
        EXPECT_TRUE(shown != nullptr || !view.contains(unit.position));
        matched += shown != nullptr && within(shown->position, unit.position, 0.5F) ? 1 : 0;
    }
    EXPECT_EQ(matched, eve.scene().units.size());
    EXPECT_GT(matched, 5U);
}

INSTANTIATE_TEST_SUITE_P(Units, Churning, testing::Values(1, 2, 3));

TEST(Units, ADeathIsShownOnceAndLeavingTheViewIsNone) {
    Playtest test(openGround(200, 23), badLink);
    Tester& eve = test.join(1, spectator);
    const UnitHandle doomed = test.arena().add("dummy", eve.link.focus());
    const UnitHandle leaver = test.arena().add("dummy", eve.link.focus() + Vec2{100, 0});
    const Serial serial = test.arena()[doomed].serial;
    test.run(1);
    ASSERT_EQ(eve.scene().units.size(), 2U);
    hurt(test.arena().world(), test.arena()[doomed], {.damage = 1000}, {}, {});
    test.arena().put(leaver, {100, 100});
    test.run(1);

    EXPECT_TRUE(eve.scene().units.empty());
    ASSERT_EQ(eve.events.departed.size(), 1U);
    EXPECT_EQ(eve.events.departed[0].last.serial, serial);
    EXPECT_TRUE(eve.events.departed[0].violent);
}

TEST(Structures, RiseAreDamagedAndFallForEveryone) {
    Playtest test(openGround(20, 20), badLink);
    Tester& ada = test.join(1);
    World& world = test.arena().world();
    const StructureHandle wall = test.arena().build("wall", {2, 2});
    test.run(1);
    damage(world, *world.structures.at({2, 2}), world.structures.at({2, 2})->health / 2);
    test.run(2);
    Tester& eve = test.join(2, spectator);
    for (const Tester* tester : {&ada, &eve}) {
        ASSERT_EQ(tester->scene().structures.size(), 1U);
        EXPECT_NEAR(tester->scene().structures[0].health, 0.5, 0.01);
    }
    removeStructure(world, wall);
    test.run(2);
    for (const Tester* tester : {&ada, &eve}) {
        EXPECT_TRUE(tester->scene().structures.empty());
        EXPECT_EQ(tester->scene().grid.obstacle({2, 2}), Obstacle::None);
    }
}

TEST(Traffic, FiveHundredMovingUnitsFitTheirBudget) {
    Playtest test(openGround(40, 23), {.delay = 30ms}, {.spawns = {{"stalker", 500}}});
    Tester& eve = test.join(1, spectator);
    EXPECT_LE(bytesPerSecondOver(test, eve, 10), 38'000);

    const LinkTotals& totals = eve.link.totals();
    EXPECT_GT(totals.unitsInView.value(), 480);
    EXPECT_GT(static_cast<double>(totals.changedUpdates) / totals.seconds, 400 * 30);
    EXPECT_LE(8.0 * static_cast<double>(totals.snapshotBytes) / static_cast<double>(totals.changedUpdates), 20);
    EXPECT_LE(totals.stalenessMs.quantile(0.99), 150);
}

TEST(Traffic, AViewInWhichOnlyThePlayerMovesIsCheap) {
    Playtest test(openGround(40, 23), {.delay = 30ms}, {.spawns = {{"dummy", 20}}});
    Tester& ada = test.join(1);
    test.run(1);
    EXPECT_LT(bytesPerSecondOver(test, ada, 5), 1300);
    ada.eachFrame = [&](const Scene& scene) {
        const auto turns = countOf(scene.now) / 30;
        ada.held.setMove(directionOf(static_cast<float>(turns * 100)));
    };
    EXPECT_LT(bytesPerSecondOver(test, ada, 5), 2000);
}

TEST(Roster, FollowsACrowdFarOutOfViewAtABoundedRate) {
    Playtest test(openGround(300, 23));
    Tester& ada = test.join(1);
    test.arena().put(test.arena()[ada.seat()].handle, {50, 50});
    for (int count = 0; count < 200; ++count) {
        test.arena().hold(test.arena().join({5000, 20.0F + 3.0F * static_cast<float>(count)}), {.moveX = 127});
    }
    test.run(1);
    ASSERT_EQ(ada.scene().roster.size(), 201U);
    EXPECT_LT(bytesPerSecondOver(test, ada, 5), 2500);
    for (const RosterEntry& entry : ada.scene().roster) {
        EXPECT_TRUE(within(entry.position, test.arena()[entry.id].position, 2 * 150)) << rowOf(entry.id);
    }

    test.arena().command(PlayerId{7}, Leave{});
    test.run(0.5F);
    EXPECT_EQ(std::ranges::count(ada.scene().roster, PlayerId{7}, &RosterEntry::id), 0);
}

TEST(Spectator, SeesWhereverTheyLookAndMovesNothing) {
    Playtest test(openGround(200, 23), badLink);
    const Serial far = test.arena()[test.arena().add("dummy", {6000, 300})].serial;
    Tester& ada = test.join(1);
    Tester& eve = test.join(2, spectator);
    eve.held.setMove({1, 0});
    test.run(1);
    EXPECT_EQ(eve.scene().own, nullptr);
    EXPECT_EQ(eve.scene().roster.size(), 1U);
    EXPECT_EQ(drawn(eve.scene(), ada.scene().own->serial)->position, ada.link.focus());
    EXPECT_EQ(drawn(eve.scene(), far), nullptr);

    eve.link.lookAt({6000, 300});
    ada.link.lookAt({6000, 300});
    test.run(1);
    EXPECT_NE(drawn(eve.scene(), far), nullptr);
    EXPECT_EQ(drawn(ada.scene(), far), nullptr) << "a player sees only about their character";
}

TEST(Chat, ArrivesInOrderAndCleanOverABadLink) {
    Playtest test(openGround(9, 9), badLink);
    Tester& ada = test.join(1);
    Tester& eve = test.join(2, spectator);
    for (int line = 0; line < 20; ++line) ada.link.send(Say{std::to_string(line)});
    ada.link.send(Say{std::string(100'000, 'a')});
    test.run(4);
    test.transport().send(test.peerOf(2), Channel::Control, encodeFromServer(ChatLine{.text = "red\x1b[31m\nline"}));
    test.run(2);

    ASSERT_EQ(eve.events.chat.size(), 22U);
    for (int line = 0; line < 20; ++line) EXPECT_EQ(eve.events.chat[line].text, std::to_string(line));
    EXPECT_EQ(eve.events.chat[0].name, "Ada");
    EXPECT_EQ(eve.events.chat[20].text, std::string(200, 'a'));
    EXPECT_EQ(eve.events.chat[21].text, "red[31m line");
}

TEST(Orders, ARefusalReachesOnlyWhoeverAsked) {
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1);
    Tester& bob = test.join(2);
    ada.link.send(Order{BuildOrder{KindId{250}, {-5, -5}}});
    test.run(1);
    EXPECT_EQ(ada.events.announcements.size(), 1U);
    EXPECT_TRUE(bob.events.announcements.empty());
}

TEST(Overlay, IsSentOnlyWhileItIsAskedFor) {
    Playtest test(openGround(20, 20), {}, {.spawns = {{"stalker", 3}}});
    Tester& eve = test.join(1, spectator);
    eve.link.requestAiOverlay({.minds = true, .view = eve.scene().grid.bounds()});
    test.run(1);
    EXPECT_EQ(eve.link.aiOverlay().units.size(), 3U);
    eve.link.requestAiOverlay({});
    test.run(1);
    EXPECT_TRUE(eve.link.aiOverlay().units.empty());
    EXPECT_LT(bytesPerSecondOver(test, eve, 2), 1800);
}

TEST(Malformed, InputCostsOnlyItsSenderTheConnection) {
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1);
    Tester& bob = test.join(2);
    test.tamper = [peer = test.peerOf(2)](PeerMessage& message) {
        if (message.peer == peer) message.bytes.resize(3);
    };
    test.run(10);
    EXPECT_EQ(bob.link.state(), LinkState::Failed);
    EXPECT_EQ(bob.link.failure().reason, CloseReason::Malformed);
    EXPECT_EQ(ada.link.state(), LinkState::Playing);
}

} // namespace
} // namespace stockade
