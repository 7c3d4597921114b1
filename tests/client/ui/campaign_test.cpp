#include "client/profile/files/profile_files.hpp"
#include "client/ui/campaign/challenges.hpp"
#include "client/ui/summary/match_story.hpp"
#include "server/content/rules_file.hpp"
#include "shared/os/files.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gmock/gmock.h>

namespace stockade::ui {
namespace {

using testing::ElementsAre;
using Subject = ChronicleLine::Subject;
using Topic = ChronicleMoment::Topic;

class Challenges : public testing::Test, public UiHarness {
protected:
    [[nodiscard]] const PlayRequest& request() const { return std::get<PlayRequest>(requests.at(0)); }
    [[nodiscard]] const CampaignStage& stage(int number) const { return context.campaign.stages.at(number - 1); }
    void winUpTo(int number) {
        for (int won = 1; won <= number; ++won) progress.stages[stage(won).name] = {};
    }

    /// Plays a match to its end, and waits until the summary takes keys.
    void play(Outcome outcome, int score) {
        match.standing.phase = Phase::Night;
        enter();
        match.story = story;
        match.roster[0].tally.score = score;
        match.standing.phase = Phase::Over;
        match.standing.outcome = outcome;
        wait(0);
        wait(2);
    }

    void useRulesOf(int number) { match.rules = loadRules(stage(number).rules)->rules; }

    void useTodaysSeed() {
        const DailySeed daily = todaysSeed(context);
        match.rules.mutators = mutatorsNamed(context, daily.mutators);
        story.seed = daily.seed;
        story.land = daily.land;
    }

    PlayerProgress& progress = profile.progress;
    Chronicle story{.firstNight = 1,
                    .ended = Tick{480},
                    .sampleTicks = 60,
                    .lines = {{.subject = Subject::Centre, .samples = {100, 100, 100, 100, 100, 70, 40, 40}},
                              {.subject = Subject::Monsters, .samples = {0, 90, 10, 0, 0, 50, 60, 0}}},
                    .nights = {{1, Tick{60}, Tick{170}}, {2, Tick{300}, Tick{480}}},
                    .moments = {{Tick{60}, Topic::Dusk, 1, "Night 1"}, {Tick{400}, Topic::Breach, 2, "A breach", 2}},
                    .wallsLost = 3,
                    .villagersLost = 1};
};

TEST_F(Challenges, TheFirstStageStartsByKeyboard) {
    tap("Right,Enter,Enter");
    EXPECT_TRUE(shows("The oldest of us"));
    tap("Enter");
    EXPECT_EQ(request().choice, (MatchOptions{.map = "greenvale", .mode = Mode::Survival, .challenge = stage(1).name}));
    EXPECT_EQ(request().rules, stage(1).rules);
    EXPECT_EQ(request().seed, stage(1).seed);
}

TEST_F(Challenges, AGamepadFollowsTheRoadAndCannotEnterALockedStage) {
    winUpTo(1);
    tap("Pad Right,Pad A");
    EXPECT_TRUE(shows("2. Quick feet"));
    tap("Pad Right,Pad A");
    EXPECT_TRUE(shows("Win stage 2 to travel here"));
    tap("Pad Left,Pad A,Pad Up,Pad Right,Pad Up,Pad Right,Pad Down,Pad Down,Pad A");
    EXPECT_THAT(request().choice.mutators, ElementsAre("swift"));
    EXPECT_EQ(request().choice.difficulty, Difficulty::Hard);
    EXPECT_EQ(request().choice.allies, 1);
}

TEST_F(Challenges, AStageIsHostedByMouse) {
    click("Campaign");
    click(std::ranges::find(canvas.lines, "1", &RecordingCanvas::Line::text)->box.centre());
    click("Host it");
    click("Password");
    type("swordfish");
    click("Start");
    EXPECT_TRUE(request().hosting);
    EXPECT_EQ(request().password, "swordfish");
    EXPECT_EQ(request().rules, stage(1).rules);
}

TEST_F(Challenges, ASavedStageIsOfferedFirst) {
    saves.record({.folder = "solo-0", .choice = {.challenge = stage(1).name}, .night = 2, .playedAt = 1});
    saves.record({.folder = "solo-1", .playedAt = 2});
    tap("Right,Enter,Enter,Enter");
    EXPECT_EQ(request().chosen.folder, "solo-0");
    tap("Escape,Escape,Left,Enter");
    EXPECT_TRUE(shows("A quiet place, night 2"));
}

TEST_F(Challenges, AStageCountsByItsRulesAloneAndKeepsTheBest) {
    useRulesOf(2);
    play(Outcome::Lost, 900);
    EXPECT_TRUE(progress.stages.empty());
    match.standing.difficulty = Difficulty::Hard;
    play(Outcome::Won, 300);
    EXPECT_TRUE(shows("The wheel is on") && shows("The mutator Swift is open") && shows("Stay for the next"));
    match.standing.difficulty = Difficulty::Easy;
    play(Outcome::Won, 400);
    EXPECT_EQ(progress.stages.at("quick_feet"), (StageRecord{Difficulty::Hard, 400}));
    EXPECT_EQ(context.campaign.lockOn("swift", progress), nullptr);
}

TEST_F(Challenges, AStageDoesNotCountForOneWhoSkippedItsNightsOrCameForItsSummary) {
    useRulesOf(1);
    story.firstNight = 2;
    play(Outcome::Won, 1);
    match.story.firstNight = 1;
    enter();
    EXPECT_TRUE(progress.stages.empty());
}

TEST_F(Challenges, TheNextStageBringsTheGuestsAlong) {
    context.playing = PlayRequest{.hosting = true, .password = "swordfish"};
    useRulesOf(1);
    play(Outcome::Won, 1);
    tap("Enter");
    EXPECT_EQ(title(), "Quick feet");
    tap("Enter");
    EXPECT_TRUE(request().hosting && request().withGuests);
    EXPECT_EQ(request().password, "swordfish");
    EXPECT_EQ(request().rules, stage(2).rules);
}

TEST_F(Challenges, OnlyOpenMutatorsCanBeChosenAndTheyAreRemembered) {
    winUpTo(2);
    tap("Pad A,Pad Right,Pad A");
    EXPECT_TRUE(shows("Win stage 3 of the campaign"));
    tap("Pad Right,Pad A");
    click("Moonless");
    const std::vector<std::string> swift{"swift"};
    EXPECT_TRUE(shows("Your score will be " + scoreFactorOf(mutatorsNamed(context, swift))));
    tap("Escape,Left,Enter");
    EXPECT_EQ(request().choice.mutators, swift);
    EXPECT_EQ(progress.lastMatch.mutators, swift);
}

TEST_F(Challenges, MasteryFromTheLastReleaseOpensMutators) {
    progress = parseProgress(readTextFile(fixture("profile/v1/progress.toml"), 1 << 20), "file").content;
    progress.lastMatch = {.mutators = {"teeming", "moonless", "swift", "gone"}};
    tap("Enter,Enter");
    EXPECT_THAT(request().choice.mutators, ElementsAre("moonless", "swift"));
}

TEST_F(Challenges, TheSeedOfTheDayChangesAtMidnight) {
    tap("Right,Down,Enter");
    EXPECT_TRUE(shows("2027-01-31") && shows("in 4 h 0 min"));
    date += std::chrono::hours(4);
    tap("Enter");
    EXPECT_EQ(request().seed, 20270201U);
    EXPECT_EQ(request().choice.map, "generated:" + todaysSeed(context).land);
    EXPECT_EQ(request().choice.mutators, todaysSeed(context).mutators);
}

TEST_F(Challenges, TheDaysBestScoreIsKeptEvenIfTheMatchEndsAfterMidnight) {
    context.playing = PlayRequest{};
    useTodaysSeed();
    date += std::chrono::days(1);
    match.standing.night = 4;
    play(Outcome::Lost, 700);
    play(Outcome::Lost, 500);
    EXPECT_TRUE(shows("You scored 500 · Your best is 700"));
    tap("Enter");
    EXPECT_EQ(request().seed, 20270131U);
    match.rules.mutators.clear();
    play(Outcome::Won, 9000);
    EXPECT_THAT(progress.days, ElementsAre(testing::Pair(20270131, DayRecord{700, 3})));
}

TEST_F(Challenges, TheSummaryTellsOfTheWorstNightAndOfWhoDidMost) {
    match.join("Bram").tally = {.deaths = 2, .built = 12};
    play(Outcome::Won, 5);
    EXPECT_TRUE(shows("Night 2 was the worst, with 60 monsters abroad at once, and the town centre was down to 40%"));
    EXPECT_THAT(storyOf(*match.scene(), story),
                testing::EndsWith("The village lost 3 walls and 1 villager, and a defender went down twice."));
    EXPECT_TRUE(shows("A breach") && shows("and 2 more by dawn") && shows("Monsters abroad, up to 90"));
    tap("Pad RB");
    EXPECT_TRUE(shows("Most built: 12") && !shows("Most kills"));
    click("How it went");
    EXPECT_TRUE(shows("A breach"));
}

TEST_F(Challenges, TheSummaryOfVersusChartsTheScores) {
    match.standing = {.mode = Mode::Versus, .winner = PlayerId{0}};
    match.join("Bram").tally.score = 1;
    story = {
        .ended = Tick{180},
        .sampleTicks = 60,
        .lines = {{Subject::Score, PlayerId{0}, "Ada", {0, 1, 3}}, {Subject::Score, PlayerId{1}, "Bram", {1, 1, 1}}},
        .moments = {{Tick{9}, Topic::Lead, 0, "Bram leads"}, {Tick{150}, Topic::Lead, 0, "Ada leads"}}};
    play(Outcome::Won, 3);
    EXPECT_TRUE(shows("the lead was taken twice. Ada ended 2 points ahead of Bram."));
}

TEST_F(Challenges, AReplayShowsTheSummaryOnRequestAndEarnsNothing) {
    useRulesOf(1);
    enter(false);
    match.story = story;
    match.standing.phase = Phase::Over;
    match.standing.outcome = Outcome::Won;
    tap("Tab,Page Down");
    EXPECT_TRUE(shows("A breach"));
    EXPECT_TRUE(progress.stages.empty());
}

} // namespace
} // namespace stockade::ui
