#include "client/link/replay.hpp"
#include "server/sim/village/village.hpp"
#include "tests/client/playtest/playtest.hpp"
#include "tests/server/match/hamlet.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using Subject = ChronicleLine::Subject;
using Topic = ChronicleMoment::Topic;
using testing::ElementsAre;

const std::string twoBriskNights = "survival = { first_day_seconds = 2, day_seconds = 2, last_night = 2 }\n"
                                   "waves = { surge_seconds = 1, lull_seconds = 0, linger_seconds = 0 }\n";

std::vector<std::string> told(const Chronicle& chronicle, Topic topic) {
    std::vector<std::string> texts;
    for (const ChronicleMoment& moment : chronicle.moments) {
        if (moment.topic == topic) texts.push_back(moment.text);
    }
    return texts;
}

void setCentre(Hamlet& hamlet, float share) {
    World& world = hamlet.world();
    const Structure& centre = *townCentreOf(world);
    world.structures.setHealth(*world.structures.find(centre.handle), centre.maxHealth * share);
}

TEST(Chronicle, FollowsAMatchFromItsFirstDayToItsEnd) {
    Hamlet hamlet({.rules = twoBriskNights, .seed = 9});
    hamlet.runTo(Phase::Over);
    const Chronicle chronicle = hamlet.match.chronicle();
    EXPECT_TRUE(chronicle.wellFormed());
    EXPECT_EQ(chronicle.seed, 9U);
    EXPECT_EQ(chronicle.ended, hamlet.match.now());
    ASSERT_EQ(chronicle.nights.size(), 2U);
    EXPECT_EQ(chronicle.nights[0].dusk, Tick{2 * ticksPerSecond});
    EXPECT_EQ(told(chronicle, Topic::Dusk).size(), 2U);
    EXPECT_EQ(chronicle.moments.back().text, "The village has stood for 2 nights");
    const std::vector<int>& monsters = chronicle.lineOf(Subject::Monsters)->samples;
    EXPECT_EQ(monsters.front(), 0);
    EXPECT_GT(std::ranges::max(monsters), 10);
    hamlet.run(3);
    EXPECT_EQ(hamlet.match.chronicle(), chronicle) << "the summary is no part of the story";
}

TEST(Chronicle, OfALongMatchStaysBoundedAndKeepsItsWorstMoment) {
    Hamlet hamlet;
    hamlet.run(10);
    setCentre(hamlet, 0.25F);
    hamlet.run(1);
    setCentre(hamlet, 1);
    hamlet.run(500);
    const Chronicle& chronicle = hamlet.match.chronicle();
    EXPECT_EQ(chronicle.sampleTicks, 4 * ticksPerSecond);
    const std::vector<int>& centre = chronicle.lineOf(Subject::Centre)->samples;
    ASSERT_EQ(centre.size(), 128U);
    EXPECT_THAT(std::span(centre).first(4), ElementsAre(100, 100, 25, 100));
}

TEST(Chronicle, TellsTheLikeOnlyOnceANightAndCountsTheRest) {
    Hamlet hamlet;
    for (int lost = 0; lost < 3; ++lost) {
        const UnitHandle villager = hamlet.add("lumberjack", centreOf(Hamlet::field));
        hamlet.step();
        maul(hamlet, hamlet[villager], 1000);
        hamlet.step();
    }
    const Chronicle& chronicle = hamlet.match.chronicle();
    ASSERT_EQ(chronicle.moments.size(), 1U);
    EXPECT_THAT(chronicle.moments[0].text, testing::EndsWith("the lumberjack is slain"));
    EXPECT_EQ(chronicle.moments[0].repeats, 2);
    EXPECT_EQ(chronicle.villagersLost, 3);
}

TEST(Chronicle, WhenFullDropsItsLeastMemorableMoments) {
    Arena arena(openGround(20, 20));
    arena.world().events.announcements.push_back({Announcement::Topic::Learned, "first"});
    arena.world().events.announcements.push_back({Announcement::Topic::Boss, "A boss"});
    for (std::size_t more = 0; more < 2 * Chronicle::maxMoments; ++more) {
        arena.world().events.announcements.push_back({Announcement::Topic::Learned, std::string(1000, 'x')});
        arena.step();
    }
    const Chronicle& chronicle = arena.match.chronicle();
    EXPECT_EQ(chronicle.moments.size(), Chronicle::maxMoments);
    EXPECT_THAT(told(chronicle, Topic::Boss), ElementsAre("A boss"));
    EXPECT_EQ(chronicle.moments.back().text.size(), Chronicle::maxTextBytes);
}

TEST(Chronicle, GoesOnAfterASave) {
    Hamlet straight({.rules = twoBriskNights});
    Hamlet resumed({.rules = twoBriskNights});
    resumed.runTo(Phase::Night);
    resumed.runTo(Phase::Day);
    const Chronicle before = resumed.match.chronicle();
    resumed.saveAndResume();
    EXPECT_EQ(resumed.match.chronicle().moments, before.moments);
    resumed.runTo(Phase::Over);
    straight.runTo(Phase::Over);
    EXPECT_EQ(resumed.match.chronicle().nights, straight.match.chronicle().nights);
}

TEST(Chronicle, ThatASaveLacksOrHasDamagedStartsAnew) {
    const MatchSetup setup = setupOf(drawnLevel(openGround(20, 20)));
    for (const Chronicle& stored : {Chronicle{}, Chronicle{.began = Tick{900}, .ended = Tick{5}, .sampleTicks = 60}}) {
        Match match(setup, {.tick = Tick{600}, .chronicle = stored});
        match.step();
        EXPECT_EQ(match.chronicle().began, Tick{600});
        EXPECT_TRUE(match.chronicle().wellFormed());
    }
}

TEST(Chronicle, OfVersusHasEachScoreAndWhoTookTheLead) {
    Arena arena(openGround(20, 20), {.rules = "versus.score_limit = 3", .mode = Mode::Versus, .computerPlayers = 2});
    ASSERT_TRUE(arena.runUntil([&] { return arena.match.standing().phase == Phase::Over; }, 480));
    const Chronicle& chronicle = arena.match.chronicle();
    const auto winner = std::ranges::find(chronicle.lines, arena.match.standing().winner, &ChronicleLine::player);
    ASSERT_NE(winner, chronicle.lines.end());
    EXPECT_EQ(winner->samples.front(), 0);
    EXPECT_EQ(winner->samples.back(), 3);
    EXPECT_THAT(told(chronicle, Topic::Lead), testing::Contains(testing::StartsWith(winner->name + " downs")));
}

TEST(Chronicle, ReachesPlayersLateJoinersAndReplaysAtTheEnd) {
    const ScratchFolder folder;
    Playtest test(Hamlet::meadow(), {}, {.rules = twoBriskNights, .mode = Mode::Survival});
    Tester& ada = test.join(1, {"Ada"}, folder / "match.replay");
    EXPECT_FALSE(ada.link.chronicle().begun());
    ASSERT_TRUE(test.runUntil([&] { return ada.scene().standing.phase == Phase::Over; }, 60));
    const Chronicle chronicle = test.arena().match.chronicle();
    EXPECT_EQ(ada.link.chronicle(), chronicle);
    EXPECT_EQ(test.join(2, {"Bram"}).link.chronicle(), chronicle);
    test.quit(ada);

    Replay replay(folder / "match.replay");
    EXPECT_FALSE(replay.chronicle().begun());
    replay.seek(replay.length());
    EXPECT_EQ(replay.chronicle(), chronicle);
}

} // namespace
} // namespace stockade
