#include "client/profile/campaign/campaign.hpp"
#include "client/profile/campaign/daily_seed.hpp"
#include "client/profile/files/profile_files.hpp"
#include "server/content/map_file.hpp"
#include "server/content/mutators.hpp"
#include "server/content/rules_file.hpp"
#include "server/match/match.hpp"
#include "server/match/pilots.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const Campaign& shipped() {
    static const Campaign campaign = loadCampaign(assetFolder() / "campaign");
    return campaign;
}

/// As the window's server sets it up, with a pilot in the player's place.
MatchSetup setupOf(const CampaignStage& stage, Difficulty difficulty, int pilots) {
    std::vector<std::filesystem::path> files{stage.rules};
    if (!stage.mutator.empty()) files.push_back(mutatorFile(stage.mutator));
    const std::shared_ptr<const Rulebook> book = loadRules(files);
    const auto seed = static_cast<std::uint64_t>(stage.seed);
    return {.level = std::make_shared<Level>(loadMap(stage.map, book->rules, seed).level),
            .rulebook = book,
            .mode = Mode::Survival,
            .difficulty = difficulty,
            .seed = seed,
            .computerPlayers = pilots};
}

Outcome outcomeOf(const MatchSetup& setup) {
    Match match(setup);
    Pilots pilots(match);
    while (match.standing().outcome == Outcome::Running) match.step(pilots.play(match));
    return match.standing().outcome;
}

std::set<std::string> harderMutators() {
    std::set<std::string> names;
    for (const Mutator& mutator : listMutators()) {
        if (mutator.score > 1) names.insert(mutator.name);
    }
    return names;
}

TEST(Stages, EachLoadsAndIsWhatTheListSays) {
    ASSERT_GE(shipped().stages.size(), 12U);
    for (const CampaignStage& stage : shipped().stages) {
        SCOPED_TRACE(stage.name);
        const MatchSetup setup = setupOf(stage, Difficulty::Normal, 1);
        const Match match(setup);
        EXPECT_THAT(match.warnings(), testing::IsEmpty());
        EXPECT_EQ(shipped().stageOf(match.rules()), &stage);
        EXPECT_EQ(match.standing().lastNight, stage.nights);
        EXPECT_TRUE(setup.level->land.empty() || setup.level->land == stage.land);
        EXPECT_FALSE(stage.title.empty() || stage.twist.empty() || stage.before.empty() || stage.after.empty());
        if (stage.boss.empty()) continue;
        EXPECT_EQ(match.rules()[setup.rulebook->survival.nights.back().boss.value()].name, stage.boss);
    }
    EXPECT_EQ(shipped().stageOf(loadRules()->rules), nullptr);
}

TEST(Stages, MeetEachLandsBossAndOpenEachHarderMutatorInTurn) {
    std::map<std::string, std::string> bosses;
    std::set<std::string> opened;
    PlayerProgress progress;
    for (const CampaignStage& stage : shipped().stages) {
        EXPECT_EQ(shipped().next(progress), &stage);
        if (!stage.boss.empty()) bosses[stage.land] = stage.boss;
        EXPECT_TRUE(stage.mutator.empty() || shipped().lockOn(stage.mutator, progress) == &stage) << stage.name;
        progress.stages[stage.name] = {};
        progress.nightsCleared = std::max(progress.nightsCleared, stage.nights);
        if (!stage.mutator.empty() && shipped().lockOn(stage.mutator, progress) == nullptr)
            opened.insert(stage.mutator);
    }
    EXPECT_EQ(opened, harderMutators());
    EXPECT_EQ(bosses, (std::map<std::string, std::string>{
                          {"forest", "elder"}, {"river", "serpent"}, {"pass", "warlord"}, {"marsh", "hag"}}));
}

TEST(Stages, TheFirstTwoAreWonByAPilotAndLostIfUndefended) {
    for (const CampaignStage& stage : std::span(shipped().stages).first(2)) {
        EXPECT_EQ(outcomeOf(setupOf(stage, Difficulty::Easy, 1)), Outcome::Won) << stage.name;
        EXPECT_EQ(outcomeOf(setupOf(stage, Difficulty::Normal, 0)), Outcome::Lost) << stage.name;
    }
}

TEST(CampaignFile, IsRefusedWithItsLineAndItsFault) {
    const ScratchFolder folder;
    for (const auto& [text, fault] : std::initializer_list<std::pair<const char*, const char*>>{
             {"country = ['..', '.']", "country must be rows of one length"},
             {"country = ['..']\n[[stages]]\nname = 'a'\nx = 2",
              "campaign.toml:4: x must be a whole number from 0 to 1"},
             {"country = ['..']\nstages = [{ name = 'a' }, { name = 'A' }]", "stage 1 needs a name of its own"}}) {
        folder.write("campaign.toml", text);
        EXPECT_THAT([&] { std::ignore = loadCampaign(folder.path()); },
                    testing::ThrowsMessage<BadInput>(HasSubstr(fault)));
    }
}

TEST(Days, GiveEveryLandAndHarderMutatorInAYearAndAreKnownByTheirSeeds) {
    std::set<std::string> lands;
    std::set<std::string> mutators;
    for (std::chrono::sys_days day = 2028y / 1 / 1; day < 2029y / 1 / 1; day += std::chrono::days(1)) {
        const DailySeed daily = seedOfDay(day);
        EXPECT_EQ(dayOfSeed(daily.seed).value().day, day);
        EXPECT_TRUE(daily.mutators.size() == 1 ||
                    (daily.mutators.size() == 2 && daily.mutators[0] < daily.mutators[1]));
        lands.insert(daily.land);
        mutators.insert(daily.mutators.begin(), daily.mutators.end());
    }
    EXPECT_THAT(lands, ElementsAre("forest", "marsh", "pass", "river"));
    EXPECT_EQ(mutators, harderMutators());
    for (const std::uint64_t seed : std::initializer_list<std::uint64_t>{7, 20270229, 20271301, UINT64_MAX})
        EXPECT_FALSE(dayOfSeed(seed));
}

// Players of different releases and systems compare their scores, so a day must never change by accident.
TEST(Days, AreTheSameEverywhere) {
    const DailySeed daily = seedOfDay(2027y / 1 / 31);
    EXPECT_EQ(daily.date(), "2027-01-31");
    EXPECT_EQ(daily.land, "river");
    EXPECT_THAT(daily.mutators, ElementsAre("no_choice", "swift"));
}

std::string progressText(std::string_view version) {
    return readTextFile(fixture("profile") / version / "progress.toml", 1 << 20);
}

TEST(StoredProgress, OfTheSecondVersionIsReadAndWritten) {
    const PlayerProgress expected{
        .nightsCleared = 3,
        .creaturesMet = {"brute"},
        .lessons = {"move"},
        .lastMatch = {.map = "generated:marsh", .mode = Mode::Survival, .mutators = {"swift", "moonless"}},
        .stages = {{"a_quiet_place", {Difficulty::Hard, 380}}},
        .days = {{20270131, {4210, 6}}}};
    EXPECT_EQ(parseProgress(progressText("v2"), "file").content, expected);
    EXPECT_EQ(parseProgress(toToml(expected), "file").content, expected);
    EXPECT_THAT(toToml(expected), HasSubstr("version = 2"));
}

TEST(StoredProgress, OfTheLastReleaseEarnsMutatorsByItsMastery) {
    PlayerProgress progress = parseProgress(progressText("v1"), "file").content;
    const auto open = [&] {
        return std::ranges::count_if(
            harderMutators(), [&](const std::string& name) { return shipped().lockOn(name, progress) == nullptr; });
    };
    EXPECT_EQ(open(), 2);
    progress.nightsCleared = 10;
    EXPECT_EQ(open(), 9);
    progress.nightsCleared = 15;
    EXPECT_EQ(open(), 11);
}

TEST(StoredProgress, OfASavedMatchKeepsItsMutatorsAndItsChallenge) {
    const SavedMatchInfo match{.choice = {.mutators = {"swift"}, .challenge = "quick_feet"}};
    EXPECT_EQ(parseSavedMatchInfo(toToml(match), "file").content, match);
}

} // namespace
} // namespace stockade
