#include "client/profile/saves/replay_folder.hpp"
#include "client/profile/saves/saved_matches.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using Names = std::vector<std::string>;

Names foldersOf(const std::vector<SavedMatchInfo>& matches) {
    Names folders;
    for (const SavedMatchInfo& match : matches) folders.push_back(match.folder);
    return folders;
}

class Saves : public testing::Test {
protected:
    /// Makes a saved match, as a local server would leave it.
    SavedMatchInfo play(const MatchOptions& choice, const std::filesystem::path& rules = {}, bool hosting = false) {
        SavedMatchInfo match = saves.plan(choice, rules, {}, hosting);
        writeFile(saves.pathOf(match) / "stockade.db", std::string(300'000, 'x'));
        writeFile(saves.pathOf(match) / "server.key", match.folder);
        match.playedAt = ++clock;
        saves.record(match);
        return match;
    }

    std::string folderLike(const MatchOptions& choice, const std::filesystem::path& rules = {}) const {
        return saves.latestLike(saves.plan(choice, rules, {}, false)).value_or(SavedMatchInfo{}).folder;
    }

    SavedMatches reopened() {
        return {profile, [](const std::filesystem::path& /*folder*/) { return std::nullopt; }};
    }

    ScratchFolder scratch;
    Profile profile{"default", scratch / "config", scratch / "data"};
    SavedMatches saves = reopened();
    std::int64_t clock = 0;
};

TEST_F(Saves, EveryNewMatchHasAFolderOfItsOwn) {
    for (int match = 0; match < 3; ++match) play({"greenvale"});
    EXPECT_EQ(foldersOf(reopened().unfinished()), (Names{"solo-2", "solo-1", "solo-0"}));
    EXPECT_EQ(reopened().unfinished(), saves.unfinished());
}

TEST_F(Saves, TheLatestMatchIsNeitherOverNorSetAside) {
    play({"greenvale"});
    SavedMatchInfo won = play({"arena"});
    won.over = true;
    saves.record(won);
    SavedMatchInfo damaged = play({"village"});
    damaged.fault = "the saved match is damaged";
    saves.record(damaged);
    play({"village"}, {}, true);
    EXPECT_EQ(reopened().latest().value_or(SavedMatchInfo{}).folder, "solo-0");
    EXPECT_EQ(foldersOf(reopened().unfinished()), (Names{"solo-2", "solo-0"}));
}

TEST_F(Saves, OnlyTheSameChoicesContinueAMatch) {
    play({"riverford", Mode::Survival, Difficulty::Hard, 2});
    play({"arena", Mode::Versus});
    EXPECT_EQ(folderLike({"Riverford", {}, Difficulty::Hard, 2}), "solo-0");
    EXPECT_EQ(folderLike({.mode = Mode::Versus}), "solo-1");
    EXPECT_EQ(folderLike({"riverford", {}, Difficulty::Hard}), "");
    EXPECT_EQ(folderLike({"riverford", {}, Difficulty::Easy, 2}), "");
    EXPECT_EQ(folderLike({"arena", Mode::Hunt}), "");
    EXPECT_EQ(folderLike({"arena"}, scratch.write("mod.toml", "")), "");
    EXPECT_EQ(saves.latestLike(saves.plan({"arena"}, {}, 7, false)), std::nullopt);
}

TEST_F(Saves, AnEditedMapOrRulesFileStartsANewMatch) {
    const std::filesystem::path map = scratch.write(onWindows ? "café.tmx" : "caf\xE9.tmx", "");
    const std::filesystem::path rules = scratch.write("mod.toml", "");
    for (const std::filesystem::path& edited : {map, rules}) {
        const SavedMatchInfo match = play({pathText(map)}, rules);
        EXPECT_EQ(reopened().unfinished().front().choice.map, map);
        EXPECT_EQ(folderLike({pathText(map)}, rules), match.folder);
        last_write_time(edited, last_write_time(edited) + 1s);
        EXPECT_EQ(folderLike({pathText(map)}, rules), "");
    }
}

TEST_F(Saves, MatchesAreDeletedOnlyBeyondTheSizeInTheSettings) {
    SavedMatchInfo damaged = play({});
    damaged.fault = "damaged";
    saves.record(damaged);
    play({});
    play({});
    SavedMatchInfo won = play({});
    won.over = true;
    saves.record(won);
    const SavedMatchInfo playing = play({});
    for (const int roomy : {0, 2}) {
        profile.preferences.savesMegabytes = roomy;
        EXPECT_TRUE(saves.trim(playing).empty());
        EXPECT_TRUE(exists(saves.pathOf(won)));
    }
    profile.preferences.savesMegabytes = 1;
    EXPECT_EQ(foldersOf(saves.trim(playing)), Names{"solo-1"});
    EXPECT_FALSE(exists(saves.pathOf(won)));
    EXPECT_EQ(foldersOf(reopened().unfinished()), (Names{"solo-4", "solo-2", "solo-0"}));
}

TEST_F(Saves, DamagedHostingDataIsSetAsideWithItsKey) {
    play({}, {}, true);
    saves.setHostedAside(true);
    EXPECT_EQ(saves.hosted(), std::nullopt);
    EXPECT_EQ(file_size(profile.folder() / "hosted.damaged/stockade.db"), 300'000U);
    EXPECT_EQ(readFile(profile.folder() / "hosted.damaged/server.key", 99), "hosted");
    EXPECT_EQ(readFile(profile.folder() / "hosted/server.key", 99), "hosted");
    EXPECT_FALSE(exists(profile.folder() / "hosted/stockade.db"));
}

TEST_F(Saves, BothSlotsOfTheFirstVersionAreKeptAndItsUnfinishedMatchComesFirst) {
    const std::filesystem::path older = profile.folder() / "solo-1/stockade.db";
    writeFile(older, "x");
    writeFile(profile.folder() / "solo-0/stockade.db", "x");
    last_write_time(older, last_write_time(older) - 1h);
    profile.progress.unfinished = UnfinishedMatch{{"riverford", Mode::Survival, Difficulty::Hard, 2}, 3, 1};
    const SavedMatches adopted(profile,
                               [](const std::filesystem::path& /*folder*/) { return SavedMatchInfo{.night = 3}; });
    EXPECT_EQ(foldersOf(adopted.unfinished()), (Names{"solo-1", "solo-0"}));
    EXPECT_EQ(adopted.unfinished().front().choice.allies, 2);
    EXPECT_EQ(reopened().unfinished(), adopted.unfinished());
}

TEST_F(Saves, TheFirstVersionOfMatchTomlIsRead) {
    writeFile(profile.folder() / "solo-5/stockade.db", "");
    copy_file(fixture("profile/v1/match.toml"), profile.folder() / "solo-5/match.toml");
    const SavedMatchInfo expected{.folder = "solo-5",
                                  .bytes = file_size(fixture("profile/v1/match.toml")),
                                  .choice = {"/caf\xE9", Mode::Survival, Difficulty::Hard, 2},
                                  .rules = "/mod.toml",
                                  .seed = "7",
                                  .mapChanged = 1'700'000'000'001,
                                  .rulesChanged = 1'700'000'000'002,
                                  .mapName = "ford",
                                  .night = 3,
                                  .seconds = 400,
                                  .playedAt = 1'700'000'000'003};
    EXPECT_EQ(reopened().latest(), expected);
}

TEST_F(Saves, AMatchWhoseTomlIsDamagedIsStillOffered) {
    writeFile(saves.pathOf(play({})) / "match.toml", "night = = 3");
    EXPECT_EQ(foldersOf(reopened().unfinished()), Names{"solo-0"});
}

TEST_F(Saves, ReplaysAreDeletedOnlyBeyondTheSizeInTheSettings) {
    const std::filesystem::path renamed = ReplayFolder(profile).folder() / "my best.replay";
    writeFile(renamed, std::string(2'000'000, 'x'));
    std::filesystem::path newest;
    for (int match = 0; match < 25; ++match) {
        newest = ReplayFolder(profile).makeRoom("alone", 1'700'000'000 + match);
        writeFile(newest, std::string(100'000, 'x'));
        last_write_time(newest, last_write_time(renamed) + match * 1s);
    }
    EXPECT_EQ(ReplayFolder(profile).matches().size(), 26U);
    profile.preferences.replaysMegabytes = 1;
    std::ignore = ReplayFolder(profile).makeRoom("alone", 0);
    EXPECT_EQ(ReplayFolder(profile).bytes(), 1'000'000U);
    EXPECT_TRUE(exists(renamed) && exists(newest));
}

} // namespace
} // namespace stockade
