// A bot's play on the worst links that the game supports: thin ones, and slow ones that lose much.
#include "client/bot/bot.hpp"
#include "tests/client/playtest/playtest.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr LinkConditions goodLink{.delay = 30ms};
constexpr LinkConditions thinLink{.delay = 30ms, .jitter = 5ms, .kbitPerSecond = 128};
constexpr LinkConditions worstLink{.delay = 150ms, .jitter = 20ms, .loss = 0.25F};

/// What a bot got during some seconds.
struct Stretch {
    double snapshotsPerSecond = 0;
    double kbitPerSecond = 0; ///< Of UDP payload.
    double extrapolatedShare = 0;
    double queueDownMs = 0;
    double queueUpMs = 0;
};

/// A bot among stalkers that all fit on its screen, and that return as soon as they are killed.
class Fight {
public:
    Fight(int stalkers, const LinkConditions& link, std::uint64_t seed = 1)
        : test(openGround(40, 23), link,
               {.rules = "hunt.monster_return_seconds = 0", .seed = seed, .spawns = {{"stalker", stalkers}}}),
          bot_({test.network.dialer(1), {"Bot"}}, seed, test.now()) {
        test.beforeStep = [this] { bot_.update(test.now()); };
        EXPECT_TRUE(test.runUntil([this] { return bot_.joined(); }, 20));
    }

    Playtest test;

    [[nodiscard]] const LinkTotals& totals() const { return bot_.link().totals(); }

    Stretch run(float seconds) {
        const LinkTotals before = totals();
        test.network.takeLongestWaits();
        test.run(seconds);
        const auto rise = [&](auto count) { return static_cast<double>(totals().*count - before.*count); };
        const QueueWaits waits = test.network.takeLongestWaits();
        const Stretch stretch{rise(&LinkTotals::snapshots) / seconds, rise(&LinkTotals::bytesIn) / 125 / seconds,
                              rise(&LinkTotals::positionsExtrapolated) / rise(&LinkTotals::positionsDrawn),
                              waits.down / Milliseconds(1), waits.up / Milliseconds(1)};
        std::printf("%3.0f s: %.1f snapshots/s, %.0f kbit/s, %.2f%% extrapolated, queue %.0f ms down and %.0f up\n",
                    double{seconds}, stretch.snapshotsPerSecond, stretch.kbitPerSecond, 100 * stretch.extrapolatedShare,
                    stretch.queueDownMs, stretch.queueUpMs);
        return stretch;
    }

    [[nodiscard]] float correctionP99() const {
        const float pixels = totals().correctionPx.quantile(0.99);
        std::printf("correction p99 %.1f px\n", double{pixels});
        return pixels;
    }

private:
    Bot bot_;
};

class Seeded : public testing::TestWithParam<std::uint64_t> {};
using WorstLink = Seeded;
using Crowd = Seeded;

TEST_P(WorstLink, ShowsNoCorrectionAndExtrapolatesLittle) {
    Fight fight(20, worstLink, GetParam());
    EXPECT_LE(fight.run(60).extrapolatedShare, 0.02);
    EXPECT_LE(fight.correctionP99(), 1);
}

TEST_P(Crowd, CorrectsLittleOnABadLinkOrTheWorst) {
    for (const LinkConditions& link : {badLink, worstLink}) {
        Fight fight(500, link, GetParam());
        EXPECT_LE(fight.run(40).extrapolatedShare, 0.02);
        EXPECT_LE(fight.correctionP99(), 8);
        EXPECT_GE(fight.test.arena().match.roster().at(0).tally.deaths, 3) << "going down is what is hard to predict";
    }
}

TEST_P(Crowd, CostsAtMostTwelveBitsForAMovingUnitOnABadLink) {
    Fight fight(500, badLink, GetParam());
    fight.run(40);
    const double bits =
        8.0 * static_cast<double>(fight.totals().snapshotBytes) / static_cast<double>(fight.totals().changedUpdates);
    const double staleness = fight.totals().stalenessMs.quantile(0.99);
    std::printf("%.2f bits an update, staleness p99 %.0f ms\n", bits, staleness);
    EXPECT_LE(bits, 12);
    EXPECT_LE(staleness, 150);
}

TEST(ThinLink, CarriesACrowdWithAShortQueue) {
    Fight fight(500, thinLink);
    fight.run(5);
    const Stretch settled = fight.run(60);
    EXPECT_GT(fight.totals().unitsInView.value(), 450);
    EXPECT_GE(settled.snapshotsPerSecond, 14);
    EXPECT_GT(settled.kbitPerSecond, 100);
    EXPECT_LT(settled.queueDownMs, 250);
    EXPECT_LT(settled.queueUpMs, 50);
}

TEST(ThinLink, IsUsedWellWhateverElseIsWrongWithIt) {
    const std::pair<const char*, LinkConditions> links[] = {
        {"far", {.delay = 150ms, .jitter = 5ms, .kbitPerSecond = 128}},
        {"lossy", {.delay = 100ms, .jitter = 20ms, .loss = 0.1F, .kbitPerSecond = 128}},
        {"small datagrams", {.delay = 30ms, .payloadBudget = 500, .kbitPerSecond = 128}},
        {"short queue", {.delay = 30ms, .kbitPerSecond = 128, .queue = 30ms}},
        {"policed", {.delay = 30ms, .kbitPerSecond = 128, .queue = 100ms, .policed = true}},
    };
    for (const auto& [name, link] : links) {
        SCOPED_TRACE(name);
        Fight fight(500, link);
        fight.run(10);
        const Stretch settled = fight.run(30);
        EXPECT_GE(settled.snapshotsPerSecond, 14);
        EXPECT_GT(settled.kbitPerSecond, 90);
        EXPECT_LT(settled.queueDownMs, 300); // By the seed, the lossy link's longest is from 140 to 290.
    }
}

TEST(ThinLink, OfHalfTheRateStillPlays) {
    Fight fight(500, {.delay = 30ms, .jitter = 5ms, .kbitPerSecond = 64});
    fight.run(10);
    const Stretch settled = fight.run(30);
    EXPECT_GE(settled.snapshotsPerSecond, 10);
    EXPECT_GT(settled.kbitPerSecond, 45);
    EXPECT_LT(settled.queueDownMs, 300);
    EXPECT_LT(settled.queueUpMs, 50);
}

TEST(ThinLink, IsFollowedAsItNarrowsAndWidens) {
    Fight fight(700, goodLink);
    const Stretch before = fight.run(5);
    fight.test.network.setConditions(thinLink);
    EXPECT_LT(fight.run(3).queueDownMs, 700);
    EXPECT_LT(fight.run(10).queueDownMs, 250);

    fight.test.network.setConditions(goodLink);
    fight.run(10);
    const Stretch after = fight.run(5);
    EXPECT_GT(after.snapshotsPerSecond, 29.5);
    EXPECT_GT(after.kbitPerSecond, std::max(0.8 * before.kbitPerSecond, 140.0));
}

TEST(MaxRate, HoldsForTheDownloadAndForPlay) {
    Playtest test(openGround(9, 9), goodLink);
    test.maxKbitPerSecond = 96;
    test.startMatch(openGround(40, 23), {.spawns = {{"stalker", 500}}});
    const Tester& eve = test.dial(1, {"Eve", true});
    for (int second = 0; second < 10; ++second) {
        const LinkTraffic before = test.transport().traffic();
        test.run(1);
        const LinkTraffic after = test.transport().traffic();
        const auto bytes = after.bytesOut - before.bytesOut + 28 * (after.datagramsOut - before.datagramsOut);
        EXPECT_NEAR(static_cast<double>(bytes) / 125, 90, second == 0 ? 20 : 10) << second;
    }
    EXPECT_GT(static_cast<double>(eve.link.totals().snapshots) / eve.link.totals().seconds, 14);
}

/// Its download is about 100 kB.
Drawing forest() {
    Drawing rows = openGround(200, 200);
    Random random(1);
    for (std::string& row : rows) std::ranges::generate(row, [&] { return "....#~T"[random.below(7)]; });
    return rows;
}

double secondsToJoin(Playtest& test) {
    const Instant began = test.now();
    test.join(1);
    const double seconds = std::chrono::duration<double>(test.now() - began).count();
    std::printf("%.2f s for %.0f kB\n", seconds, static_cast<double>(test.transport().traffic().bytesOut) / 1000);
    return seconds;
}

TEST(Download, FillsAThinLinkButNotItsQueue) {
    Playtest test(forest(), thinLink);
    const double seconds = secondsToJoin(test);
    EXPECT_GT(static_cast<double>(test.transport().traffic().bytesOut) / 125 / seconds, 110);
    EXPECT_LT(test.network.takeLongestWaits().down, 600ms);
}

TEST(Download, TakesAFewRoundTripsOnAGoodLink) {
    Playtest test(forest(), goodLink);
    EXPECT_LT(secondsToJoin(test), 0.5);
}

TEST(Download, IsNotHeldUpByEachLostPacket) {
    Playtest test(forest(), worstLink);
    EXPECT_LT(secondsToJoin(test), 4);
}

TEST(Download, ThatTheNextMatchCutsShortLeavesTheStreamWhole) {
    Playtest test(forest(), thinLink);
    const Tester& ada = test.dial(1);
    test.run(1);
    ASSERT_EQ(ada.link.state(), LinkState::Loading);
    test.startMatch(openGround(12, 12));
    ASSERT_TRUE(test.runUntil([&] { return ada.link.state() == LinkState::Playing; }, 30));
    EXPECT_EQ(ada.scene().grid.width(), 12);
}

TEST(ReliableUpdates, ThatAThinLinkCannotCarryYieldToSnapshots) {
    Playtest test(openGround(40, 23), thinLink, {.spawns = {{"stalker", 100}}});
    Tester& eve = test.join(1, {"Eve", true});
    eve.link.requestAiOverlay({.minds = true, .paths = true, .view = eve.scene().grid.bounds()});
    test.run(10);
    test.network.takeLongestWaits();
    const std::uint64_t before = eve.link.totals().snapshots;
    test.run(20);
    EXPECT_GE(eve.link.totals().snapshots - before, 14U * 20);
    EXPECT_LT(test.network.takeLongestWaits().down, 250ms);
    EXPECT_LT(test.arena().match.now() - eve.link.aiOverlay().tick, 10 * ticksPerSecond) << "overlays do not pile up";
}

TEST(SmallPath, IsFollowedAtFullRateAsItsDatagramsShrinkAndGrow) {
    Fight fight(500, goodLink);
    for (const std::size_t budget : {std::size_t{480}, maxUnreliableBytes, std::size_t{1050}, std::size_t{480}}) {
        // The simulated network throws for a message over the budget.
        fight.test.network.setConditions({.delay = 30ms, .payloadBudget = budget});
        EXPECT_GE(fight.run(2).snapshotsPerSecond, 29.5) << budget;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, WorstLink, testing::Values(1, 2));
INSTANTIATE_TEST_SUITE_P(Seeds, Crowd, testing::Values(1, 2));

} // namespace
} // namespace stockade
