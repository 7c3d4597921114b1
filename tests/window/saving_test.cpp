#include "shared/os/files.hpp"
#include "tests/window/game_window.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <fstream>

namespace stockade {
namespace {

using testing::HasSubstr;

class Saving : public testing::Test {
protected:
    /// Plays until the match is three seconds old, and a little more, and quits. Gives the tick at which it began.
    int playBriefly(const Arguments& flags) {
        GameWindow game(home.path(), flags);
        const int began = game.waitForScreen("Playing").tick;
        game.waitFor([](const FrameLine& frame) { return frame.tick > 3 * second; });
        game.waitFrames(20);
        EXPECT_EQ(game.program().stop(), 0) << game.program().errors();
        return began;
    }

    [[nodiscard]] std::string savedIn(std::string_view folder) const {
        return runToEnd({builtProgram("stockade-server"), "saved", "--json", "--data-dir", profile / folder}).output;
    }

    /// Makes every write of the window's server fail, as on a full disk, or lets them succeed again.
    static void setDiskFull(GameWindow& game, bool full) {
        const std::string window = std::to_string(game.program().pid());
        pid_t server = 0;
        std::ifstream("/proc/" + window + "/task/" + window + "/children") >> server;
        ASSERT_NE(server, 0);
        const rlimit limit{full ? 0 : RLIM_INFINITY, RLIM_INFINITY};
        ASSERT_EQ(prlimit(server, RLIMIT_FSIZE, &limit, nullptr), 0);
    }

    static constexpr int second = 60;
    ScratchFolder home;
    std::filesystem::path profile = home / ".local/share/stockade/profiles/default";
};

TEST_F(Saving, SoloContinuesTheSavedMatchAndAnotherChoiceKeepsIt) {
    playBriefly({"--solo", "--map=stalker"});
    EXPECT_GT(playBriefly({"--password=", "--solo"}), 3 * second);
    EXPECT_GT(playBriefly({"--solo", "--map=stalker"}), 3 * second);
    EXPECT_FALSE(exists(profile / "solo-1"));
    const std::string first = savedIn("solo-0");
    playBriefly({"--solo", "--map=stalker", "--difficulty=easy"});
    EXPECT_THAT(savedIn("solo-1"), HasSubstr("easy"));
    EXPECT_EQ(savedIn("solo-0"), first);

    GameWindow game(home.path(), {});
    game.tap({"Return", "Down", "Return"});
    EXPECT_GT(game.waitForScreen("Playing").tick, 3 * second);
    game.waitFrames(5);
    EXPECT_EQ(game.program().stop(), 0);
    EXPECT_NE(savedIn("solo-0"), first);
}

TEST_F(Saving, AMapUnderATildeWhoseNameIsNotUtf8IsContinuedAfterItsFileHasGone) {
    const std::filesystem::path map = home.write("caf\xE9.tmx", R"(
        <map orientation="orthogonal" width="30" height="30" tilewidth="32" tileheight="32">
        <objectgroup><object type="player_spawn" x="496" y="496"/></objectgroup></map>)");
    playBriefly({"--solo", "--map=~/caf\xE9.tmx", "--record=~/first.replay"});
    EXPECT_TRUE(exists(home / "first.replay"));
    remove(map);
    EXPECT_GT(playBriefly({"--solo"}), 3 * second);
}

TEST_F(Saving, AProfileOfTheFirstVersionContinuesItsMatch) {
    copy(fixture("profile/v1/played"), home.path() / "played", std::filesystem::copy_options::recursive);
    create_directories(profile.parent_path());
    rename(home / "played", profile);
    EXPECT_GT(playBriefly({"--solo"}), 3 * second);
    EXPECT_THAT(savedIn("solo-0"), HasSubstr("greenvale"));

    GameWindow game(home.path(), {});
    game.tap({"Return", "Down", "Return"});
    EXPECT_GT(game.waitForScreen("Playing").tick, 3 * second);
    EXPECT_THAT(readFile(profile / "solo-1/match.toml", 999), HasSubstr("stalker"));
    EXPECT_FALSE(exists(profile / "solo-2"));
}

TEST_F(Saving, ADamagedMatchIsSetAsideAndANewOneStarts) {
    playBriefly({"--solo", "--map=stalker"});
    writeFile(profile / "solo-0/stockade.db", "no database");
    GameWindow game(home.path(), {"--solo"});
    game.waitForScreen("The saved match cannot be opened");
    game.tap({"Return"});
    game.waitForScreen("Playing");
    EXPECT_THAT(game.program().errors(), HasSubstr("damaged"));
    EXPECT_EQ(readFile(profile / "solo-0/stockade.db", 99), "no database");
    EXPECT_TRUE(exists(profile / "solo-0/server.key") && exists(profile / "solo-1/stockade.db"));
}

TEST_F(Saving, AFailedLastSaveIsShownOnLeaving) {
    GameWindow game(home.path(), {"--solo", "--map=stalker"});
    game.waitFor([](const FrameLine& frame) { return frame.tick > second; });
    setDiskFull(game, true);
    game.tap({"Escape", "Down", "Down", "Down", "Down", "Return"});
    game.waitForScreen("The match was not saved");
    // None of it reached the disk, so it is not offered to be continued.
    game.tap({"Return", "Return"});
    game.waitForScreen("New match");
}

TEST_F(Saving, AFailedLastSaveGivesStatusOneOnQuitting) {
    GameWindow game(home.path(), {"--solo", "--map=stalker"});
    game.waitFor([](const FrameLine& frame) { return frame.tick > second; });
    setDiskFull(game, true);
    EXPECT_EQ(game.program().stop(), 1);
    EXPECT_THAT(game.program().errors(), HasSubstr("Cannot save the match: "));
}

TEST_F(Saving, ThePlayerHearsWhenSavingFailsAndWhenItWorksAgain) {
    GameWindow game(home.path(), {"--solo", "--map=stalker"});
    game.waitFor([](const FrameLine& frame) { return frame.tick > second; });
    for (const bool full : {true, false}) {
        setDiskFull(game, full);
        const Finished save =
            runToEnd({builtProgram("stockade-server"), "admin", "--data-dir", profile / "solo-0", "save"});
        EXPECT_EQ(save.status, full ? 1 : 0);
        game.program().waitForLine(full ? "Cannot save the match: " : "being saved again");
    }
    EXPECT_EQ(game.program().stop(), 0);
}

TEST_F(Saving, AStartOnAFullDiskNamesTheCauseAndLeavesNoMatchBehind) {
    const VirtualScreen screen;
    // A pipe takes its messages, since the limit would stop them reaching a file.
    const Finished run = runToEnd(
        {"bash", "-c", R"(set -o pipefail; prlimit --fsize=0 "$0" --solo 2>&1 | cat)", builtProgram("stockade")},
        {{"HOME", home.path()}, {"DISPLAY", screen.name()}});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.output, HasSubstr("File too large"));
    EXPECT_FALSE(exists(profile / "solo-0"));
}

} // namespace
} // namespace stockade
