#include "client/bot/report.hpp"
#include "tests/client/playtest/playtest.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr LinkConditions outage{.loss = 1};

TEST(Bots, FightAndReportWhatTheyMeasured) {
    Playtest test(openGround(30, 20), {.delay = 20ms}, {.spawns = {{"stalker", 6}}});
    int dialled = 0;
    BotGroup group({4, "Bot", [&] { return test.network.dialer(++dialled); }});
    test.beforeStep = [&] { group.update([&] { return test.now(); }); };
    test.run(10);

    const BotGroupReport report = group.report();
    EXPECT_TRUE(group.doneJoining());
    EXPECT_EQ(report.joined, 4);
    EXPECT_TRUE(report.failures.empty());
    EXPECT_NEAR(static_cast<double>(report.totals.snapshots) / report.totals.seconds, 30, 0.5);
    int credited = 0;
    for (const RosterEntry& entry : test.arena().match.roster()) credited += entry.tally.damage;
    EXPECT_GT(report.totals.damageDealt, 30U);
    EXPECT_NEAR(static_cast<double>(report.totals.damageDealt), credited, 20);
    EXPECT_TRUE(jsonOf(report).starts_with(R"({"joined":4,"lost":0,"rejoins":0,"characters_kept":0,)"));

    test.network.setConditions(2, outage);
    test.run(10);
    EXPECT_EQ(group.report().lost, 1);
}

TEST(LightBots, WalkAndFightAndReportOnlyWhatTheyCanMeasure) {
    Playtest test(openGround(30, 20), {.delay = 20ms}, {.spawns = {{"stalker", 20}}});
    int dialled = 0;
    BotGroup group({4, "Bot", [&] { return test.network.dialer(++dialled); }, true});
    test.beforeStep = [&] { group.update([&] { return test.now(); }); };
    test.run(1);
    const Vec2 start = test.arena()[PlayerId{0}].position;
    EXPECT_TRUE(test.runUntil([&] { return distance(test.arena()[PlayerId{0}].position, start) > 100; }, 10));
    test.run(10);

    const BotGroupReport report = group.report();
    EXPECT_EQ(report.joined, 4);
    EXPECT_NEAR(static_cast<double>(report.totals.snapshots) / report.totals.seconds, 30, 0.5);
    EXPECT_GT(report.totals.damageDealt, 0U);
    EXPECT_THAT(jsonOf(report), HasSubstr(R"("extrapolated_share":null,)"));

    test.transport().close(test.peerOf(1), CloseReason::Shutdown, {});
    test.run(8);
    EXPECT_EQ(group.report().lost, 0);
    EXPECT_EQ(group.report().totals.charactersKept, 1U);
}

TEST(LightBots, AreSentAsMuchAsFullOnes) {
    // The map fits one screen, so both see the same.
    Playtest test(openGround(38, 21), {.delay = 20ms},
                  {.rules = "kinds.player.health = 1e6", .spawns = {{"stalker", 100}}});
    BotGroup light({1, "Light", [&] { return test.network.dialer(1); }, true});
    BotGroup full({1, "Full", [&] { return test.network.dialer(2); }});
    test.beforeStep = [&] {
        for (BotGroup* group : {&light, &full}) group->update([&] { return test.now(); });
    };
    test.run(10);
    const auto bytesOf = [](const BotGroup& group) { return static_cast<double>(group.report().totals.snapshotBytes); };
    EXPECT_GT(bytesOf(full), 20'000);
    EXPECT_NEAR(bytesOf(light) / bytesOf(full), 1, 0.1);
}

TEST(Bots, ThatAreCutOffBeforeTheirFirstSnapshotAreReportedOnceAndGetBackIn) {
    for (const bool light : {false, true}) {
        Playtest test(openGround(9, 9), {.delay = 100ms});
        BotGroup group({1, "Bot", [&] { return test.network.dialer(1); }, light});
        test.beforeStep = [&] { group.update([&] { return test.now(); }); };
        ASSERT_TRUE(test.runUntil([&] { return test.peerOf(1) != PeerId::None; }, 5));
        test.transport().close(test.peerOf(1), CloseReason::Shutdown, {});
        test.run(0.3F);
        test.network.setConditions(outage);
        test.run(10);
        EXPECT_EQ(group.report().joined, 0);
        EXPECT_THAT(group.report().failures, ElementsAre(Pair(HasSubstr("has shut down"), 1)));

        test.network.setConditions({});
        test.run(8);
        EXPECT_EQ(group.report().joined, 1);
        EXPECT_TRUE(group.report().failures.empty());
    }
}

TEST(Bots, ReportTheLongestGapAndTheRoundTripsSinceTheyWereLastForgotten) {
    Playtest test(openGround(9, 9), {.delay = 200ms});
    int dialled = 0;
    BotGroup group({2, "Bot", [&] { return test.network.dialer(++dialled); }});
    test.beforeStep = [&] { group.update([&] { return test.now(); }); };
    test.run(5);
    EXPECT_NEAR(group.report().totals.longestGapMs, 42, 10);
    EXPECT_NEAR(group.report().totals.roundTripMs.quantile(0.99), 460, 60);

    test.network.setConditions({.delay = 50ms});
    test.run(5);
    group.forgetRoundTrips();
    test.run(5);
    EXPECT_NEAR(group.report().totals.roundTripMs.quantile(0.99), 160, 60);

    test.network.setConditions(2, outage);
    test.run(2);
    EXPECT_NEAR(group.report().totals.longestGapMs, 2000, 100);
    EXPECT_THAT(jsonOf(group.report()), HasSubstr(R"("longest_gap_ms":)"));
    EXPECT_THAT(tableOf(group.report()), HasSubstr("\nround_trip_ms_p99 "));
}

TEST(Bots, ThatWaitForARestartAreReportedAsLostToTheShutdown) {
    Playtest test(openGround(9, 9));
    BotGroup group({1, "Bot", [&] { return test.network.dialer(1); }});
    test.beforeStep = [&] { group.update([&] { return test.now(); }); };
    test.run(2);
    test.transport().close(test.peerOf(1), CloseReason::Shutdown, {});
    test.run(0.2F);
    test.network.setConditions(outage);
    test.run(20);
    EXPECT_EQ(group.report().lost, 1);
    EXPECT_EQ(group.report().failures.count("The server has shut down. It has not come back yet."), 1U);

    test.network.setConditions({});
    test.run(8);
    EXPECT_EQ(group.report().lost, 0);
    EXPECT_TRUE(group.report().failures.empty());
    EXPECT_EQ(group.report().totals.charactersKept, 1U);
}

TEST(Bots, JoinAFewAtATimeUntilAllAreIn) {
    Playtest test(openGround(30, 20), {.delay = 20ms});
    int dialled = 0;
    BotGroup group({40, "Bot", [&] { return test.network.dialer(++dialled); }});
    group.update([&] { return test.now(); });
    EXPECT_EQ(dialled, 32);
    EXPECT_THAT(group.report().failures, ElementsAre(Pair("Still joining when the time was up.", 40)));

    test.beforeStep = [&] { group.update([&] { return test.now(); }); };
    ASSERT_TRUE(test.runUntil([&] { return group.doneJoining(); }, 5));
    EXPECT_EQ(group.report().joined, 40);
    EXPECT_THAT(test.arena().match.roster(), Contains(testing::Field(&RosterEntry::name, "Bot40")));
}

TEST(Bots, ThatGetNoAnswerAllFailAndNoneCountsAsLost) {
    Playtest test(openGround(9, 9), outage);
    int dialled = 0;
    BotGroup group({3, "Bot", [&] { return test.network.dialer(++dialled); }});
    test.beforeStep = [&] { group.update([&] { return test.now(); }); };
    ASSERT_TRUE(test.runUntil([&] { return group.allFailed(); }, 10));

    const BotGroupReport report = group.report();
    EXPECT_EQ(report.joined, 0);
    EXPECT_EQ(report.lost, 0);
    EXPECT_THAT(report.failures, ElementsAre(Pair(testing::_, 3)));
}

TEST(BotReport, GivesTheSameFiguresAsJsonAndAsATableAndDividesByNoZero) {
    const BotGroupReport report{.joined = 2, .totals = {.seconds = 4, .snapshots = 118, .snapshotBytes = 500}};
    EXPECT_THAT(jsonOf(report), HasSubstr(R"("snapshots_per_s":29.5,)"));
    EXPECT_THAT(jsonOf(report), HasSubstr(R"("bits_per_update":0.0,)"));
    EXPECT_THAT(tableOf(report), HasSubstr("\nsnapshots_per_s     29.5\n"));
}

} // namespace
} // namespace stockade
