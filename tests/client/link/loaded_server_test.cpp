// What players see of a server that is short of time.
#include "tests/client/playtest/playtest.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;

/// The snapshots that each of 40 players gets in two seconds, and the most that one tick has made.
std::pair<std::vector<std::uint64_t>, std::size_t> snapshotsOfACrowd(SnapshotRation ration) {
    Playtest test(openGround(20, 20));
    std::vector<const Tester*> testers;
    for (int player = 1; player <= 40; ++player) testers.push_back(&test.dial(player));
    test.ration = ration;
    test.run(1);
    std::vector<std::uint64_t> counts(testers.size());
    for (std::size_t row = 0; row < testers.size(); ++row) counts[row] = testers[row]->link.totals().snapshots;
    std::size_t most = 0;
    test.beforeStep = [&] { most = std::max(most, test.lastSnapshots()); };
    test.run(2);
    for (std::size_t row = 0; row < testers.size(); ++row)
        counts[row] = testers[row]->link.totals().snapshots - counts[row];
    return {counts, most};
}

TEST(LoadedServer, GivesEveryoneTheLowerRateAndSpreadsItOverTheTicks) {
    const auto [counts, most] = snapshotsOfACrowd({.perSecond = 21});
    EXPECT_EQ(counts, std::vector<std::uint64_t>(40, 42));
    EXPECT_LE(most, 17U);
}

TEST(LoadedServer, GivesEveryoneTheWholeRateEvenIfNoTickHasTime) {
    EXPECT_EQ(snapshotsOfACrowd({.perSecond = 21, .thisTick = 0}).first, std::vector<std::uint64_t>(40, 42));
}

TEST(LoadedServer, LeavesASnapshotToALaterTick) {
    Playtest test(openGround(9, 9));
    test.join(1);
    test.ration.perSecond = 20;
    test.run(1);
    ASSERT_TRUE(test.runUntil([&] { return test.lastSnapshots() == 1; }, 1));
    const Tick last = test.arena().match.now();
    test.ration.thisTick = 0;
    ASSERT_TRUE(test.runUntil([&] { return test.arena().match.now() > last && test.lastSnapshots() == 1; }, 1));
    EXPECT_EQ(test.arena().match.now() - last, 5) << "the last tick before the next is due";
}

TEST(LoadedServer, IsSentFewerPacketsAndStillCorrectsNobody) {
    Playtest test(openGround(60, 9), {.delay = 20ms});
    Tester& ada = test.join(1);
    ada.held.moveX = 40;
    test.ration.perSecond = 21;
    test.run(3);
    int packets = 0;
    test.tamper = [&](const PeerMessage& message) { packets += message.channel == Channel::Unreliable ? 1 : 0; };
    test.run(4);
    EXPECT_NEAR(packets, 4 * 21, 6);
    EXPECT_EQ(ada.link.totals().correctionPx.quantile(1), 0);
}

/// Whether Ada ever sees an arrow of a player who stands so far east of her, and shoots further east.
bool seesArrows(float apart, bool lean, Mode mode = Mode::Hunt) {
    Playtest test(openGround(38, 20), {}, {.mode = mode});
    test.ration.lean = lean;
    Tester& ada = test.join(1);
    Tester& bob = test.join(2, {"Bob"});
    test.arena().put(test.arena()[ada.seat()].handle, {300, 300});
    test.arena().put(test.arena()[bob.seat()].handle, {300 + apart, 300});
    test.run(1);
    bob.held.shoot = true;
    bob.held.setAim(0);
    const auto flies = [](const UnitSighting& unit) { return unit.state == State::Fly; };
    return test.runUntil([&] { return std::ranges::any_of(ada.scene().units, flies); }, 2);
}

TEST(LoadedServer, LeavesOutOnlyTheArrowsOfFarFriends) {
    EXPECT_TRUE(seesArrows(400, false));
    EXPECT_FALSE(seesArrows(400, true));
    EXPECT_TRUE(seesArrows(60, true));
    EXPECT_TRUE(seesArrows(400, true, Mode::Versus));
}

} // namespace
} // namespace stockade
