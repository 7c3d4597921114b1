#include "shared/os/files.hpp"
#include "tests/window/game_window.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <fstream>

namespace stockade {
namespace {

/// Open grass, with nobody about but `company`.
std::string practiceMap(const std::string& company = "") {
    return R"(<map orientation="orthogonal" width="60" height="40" tilewidth="32" tileheight="32"><objectgroup>
        <object type="player_spawn" x="496" y="496"/>
        <object type="town_centre" x="496" y="304"/>
        <object type="lair" x="1872" y="1232"/>)" +
           company + "</objectgroup></map>";
}

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

/// A port that was free a moment ago.
std::string freePort() { return std::to_string(TestServer({"--map=stalker"}).port()); }

class Window : public testing::Test {
protected:
    /// The processes whose command line names this test's home, as a server's data folder does.
    [[nodiscard]] int serversRunning() const {
        int count = 0;
        for (const auto& process : std::filesystem::directory_iterator("/proc")) {
            std::string command;
            std::getline(std::ifstream(process.path() / "cmdline"), command);
            count += holds(command, "--data-dir=" + home.path().string()) ? 1 : 0;
        }
        return count;
    }

    ScratchFolder home;
    std::filesystem::path settings = home / ".config/stockade/profiles/default/settings.toml";
    std::string map = home.write("practice.tmx", practiceMap());
};

TEST_F(Window, AHostedMatchIsPlayedByKeyboardAloneAndLeavesNoProcess) {
    // The menu starts from the last match's map.
    home.write("practice.tmx", practiceMap(R"(<object type="swarmling" x="496" y="540"/>)"));
    writeFile(home / ".local/share/stockade/profiles/default/progress.toml", "last_match.map = '" + map + "'");
    GameWindow game(home.path(), {});
    game.tap({"Down", "Return"});
    game.waitForScreen("Host a match");
    game.tap({"Up", "Up", "Up", "Up", "Up", "Up", "Right", "Down", "Down", "BackSpace", "BackSpace", "BackSpace",
              "BackSpace"});
    game.type(freePort());
    game.tap({"Return"});
    game.waitForScreen("Lobby");
    game.tap({"Return"});
    game.waitForScreen("Playing");
    EXPECT_EQ(serversRunning(), 1);

    game.hold("space");
    game.waitFor([](const FrameLine& frame) { return frame.damage > 0; });
    game.release("space");
    game.tap({"b"});
    game.hold("space");
    game.waitFor([](const FrameLine& frame) { return frame.built == 1; });
    game.release("space");
    game.tap({"b", "m"});
    game.waitForScreen("Map");
    game.tap({"m", "j"});
    game.waitForScreen("Journal: Quests");
    game.tap({"j"});

    game.tap({"Escape", "Up", "Up", "Up", "Return", "Page_Up", "Down", "Return"});
    game.waitForScreen("Press a key");
    game.tap({"k", "Escape", "Escape"});
    const FrameLine before = game.waitForScreen("Playing");
    game.hold("k");
    game.waitFor([&](const FrameLine& frame) { return frame.y < before.y - 5; });
    game.release("k");

    game.tap({"Escape", "Up", "Return"});
    EXPECT_EQ(game.program().wait(), 0);
    EXPECT_EQ(game.program().errors(), "");
    EXPECT_EQ(serversRunning(), 0);
    EXPECT_TRUE(holds(readFile(settings, 1 << 20), R"(up = [ "K")"));
}

TEST_F(Window, AHostGathersStartsPausesBansAndChangesTheMatchOnScreen) {
    const std::string port = freePort();
    writeFile(settings, "[hosting]\nthis_computer_only = true\nport = " + port);
    writeFile(home / ".local/share/stockade/profiles/default/progress.toml", "last_match.map = '" + map + "'");
    const auto admin = [&](const std::string& command) {
        return runToEnd({builtProgram("stockade-server"), "admin", command, "--data-dir",
                         home / ".local/share/stockade/profiles/default/hosted"})
            .output;
    };
    GameWindow game(home.path(), {});
    game.tap({"Down", "Return", "Return"});
    game.waitForScreen("Lobby");
    Program bot({builtProgram("stockade-bot"), "127.0.0.1:" + port, "--name=Pest", "--seconds=600"});
    EXPECT_EQ(game.waitFor([](const FrameLine& frame) { return frame.othersX.size() == 1; }).tick, 0);
    game.tap({"Return"});
    game.waitFor([](const FrameLine& frame) { return frame.screen == "Playing" && frame.tick > 180; });

    game.tap({"Escape", "Down", "Down", "Return"});
    const int paused = game.waitFrames(10).tick;
    EXPECT_EQ(game.waitFrames(10).tick, paused);
    game.tap({"Down", "Return"});
    game.waitFrames(5);
    game.tap({"Down", "Return", "Left", "Return"});
    EXPECT_EQ(bot.wait(), 1);
    EXPECT_TRUE(holds(admin("bans"), "Pest"));
    game.tap({"Page_Down"});
    game.waitFrames(5);
    game.tap({"Down", "Return", "Return"});
    EXPECT_TRUE(eventually([&] { return !holds(admin("bans"), "Pest"); }));

    game.tap({"Page_Down"});
    game.waitFrames(10);
    game.tap({"Down", "Down", "Return", "Left", "Return"});
    EXPECT_EQ(game.waitForScreen("Lobby").tick, 0);
    game.tap({"Escape", "Down", "Down", "Return", "Page_Up"});
    game.waitFrames(10);
    game.tap({"Down", "Return"});
    game.waitFor([&](const FrameLine& frame) { return frame.screen == "Lobby" && frame.tick == paused; });
    game.tap({"Return"});
    game.waitFor([&](const FrameLine& frame) { return frame.screen == "Playing" && frame.tick > paused; });
    EXPECT_EQ(game.program().stop(), 0);
}

TEST_F(Window, AKeyMovesThePlayerOnTheNextFrameWithNoWordFromTheServer) {
    TestServer server({"--map", map, "--mode=hunt"});
    GameWindow game(home.path(), {server.address()});
    game.waitForScreen("Playing");
    server.signal(SIGSTOP);
    game.hold("a");
    server.signal(SIGCONT);
    const std::vector<FrameLine>& frames = game.frames();
    const auto pressed = std::ranges::find(frames, std::vector<std::string>{"A"}, &FrameLine::pressed);
    ASSERT_NE(pressed, frames.end());
    EXPECT_LT(pressed->x, pressed[-1].x);
}

TEST_F(Window, TwoWindowsOnOneProfileSeeEachOtherMove) {
    const TestServer server({"--map", map, "--mode=hunt"});
    GameWindow walker(home.path(), {server.address()});
    GameWindow watcher(home.path(), {server.address()});
    const double start = walker.waitForScreen("Playing").x;
    watcher.waitFor([](const FrameLine& frame) { return frame.othersX.size() == 1; });
    walker.hold("a");
    watcher.waitFor([&](const FrameLine& frame) { return frame.othersX.at(0) < start - 100; });
    walker.release("a");
    const double stop = walker.waitFrames(3).x;
    watcher.waitFor([&](const FrameLine& frame) { return std::abs(frame.othersX.at(0) - stop) < 2; });
}

TEST_F(Window, SoloPlayPausesBehindItsMenuAndIsReplayed) {
    const std::string replay = home / "match.replay";
    {
        GameWindow game(home.path(), {"--solo", "--map", map, "--record", replay});
        game.waitFor([](const FrameLine& frame) { return frame.tick > 120; });
        game.tap({"Escape"});
        int still = 0;
        int tick = 0;
        game.waitFor([&](const FrameLine& frame) {
            still = std::exchange(tick, frame.tick) == frame.tick ? still + 1 : 0;
            return still > 20;
        });
        game.tap({"Escape"});
        game.waitFor([&](const FrameLine& frame) { return frame.tick > tick + 60; });
        EXPECT_EQ(game.program().stop(), 0);
    }
    GameWindow game(home.path(), {"--replay", replay});
    game.waitForScreen("Replay");
    game.tap({"space", "End"});
    const int end = game.waitFrames(1).tick;
    EXPECT_GT(end, 120);
    game.tap({"Home"});
    EXPECT_LT(game.waitFrames(1).tick, end);
}

TEST_F(Window, ItsServerStopsEvenIfItIsKilled) {
    GameWindow game(home.path(), {"--solo", "--map", map});
    game.waitForScreen("Playing");
    ASSERT_EQ(serversRunning(), 1);
    game.program().signal(SIGKILL);
    EXPECT_TRUE(eventually([&] { return serversRunning() == 0; }));
}

TEST_F(Window, AsksForAPasswordAndSaysWhenTheServerStops) {
    TestServer server({"--map", map, "--lobby=false", "--password=swordfish"});
    GameWindow game(home.path(), {server.address()});
    game.waitForScreen("Password");
    game.type("swordfish");
    game.tap({"Return"});
    game.waitForScreen("Playing");
    server.stop();
    game.waitForScreen("The server has shut down");
    game.tap({"Right", "Return"});
    game.waitForScreen("Menu");
}

TEST_F(Window, RejoinsAServerThatRestarts) {
    const Arguments flags{"--map", map, "--lobby=false", "--port", freePort(), "--data-dir", home / "server"};
    TestServer server(flags);
    GameWindow game(home.path(), {server.address()});
    const int tick = game.waitForScreen("Playing").tick;
    server.stop();
    game.waitForScreen("The server has shut down");
    const TestServer again(flags);
    game.waitFor([&](const FrameLine& frame) { return frame.screen == "Playing" && frame.tick > tick; });
}

TEST_F(Window, AsksBeforeJoiningAnOpenServerWithAPassword) {
    const TestServer server({"--map", map, "--lobby=false"});
    GameWindow game(home.path(), {server.address(), "--password=swordfish"});
    game.waitForScreen("This server asks for no password");
    game.tap({"Left", "Return"});
    game.waitForScreen("Playing");
}

TEST_F(Window, AChangedKeyIsExplainedAndCanBeAccepted) {
    const std::string port = freePort();
    for (const bool changed : {false, true}) {
        const TestServer server({"--map", map, "--lobby=false", "--port", port});
        GameWindow game(home.path(), {server.address()});
        if (changed) {
            game.waitForScreen("The server's key has changed");
            game.tap({"Left", "Return"});
        }
        game.waitForScreen("Playing");
    }
}

TEST_F(Window, ADamagedSettingsFileIsReportedAndKept) {
    writeFile(settings, "[sound]\nvolume = loud\n");
    GameWindow game(home.path(), {});
    game.waitForScreen("Trouble with a file");
    EXPECT_EQ(game.program().stop(), 0);
    EXPECT_TRUE(holds(game.program().errors(), "settings.toml:2:"));
    EXPECT_EQ(readFile(settings, 100), "[sound]\nvolume = loud\n");
}

TEST_F(Window, ABadFlagOrFileExitsWithTwoAndNamesIt) {
    const VirtualScreen screen;
    const std::string junk = home.write("junk", "junk");
    for (const auto& [flags, named] :
         std::vector<std::pair<Arguments, std::string>>{{{"--window=12x12"}, "--window"},
                                                        {{"--solo", "--mode=chess"}, "chess"},
                                                        {{"--profile=../up"}, "--profile"},
                                                        {{"--hub=127.0.0.1:0"}, "--hub"},
                                                        {{"127.0.0.1:70000"}, "70000"},
                                                        {{"--solo", "--map=nowhere"}, "nowhere"},
                                                        {{"--solo", "--rules", junk}, junk + ":1"},
                                                        {{"--replay", junk}, junk}}) {
        const Finished run = runToEnd(joined({builtProgram("stockade")}, flags), {{"DISPLAY", screen.name()}});
        EXPECT_EQ(run.status, 2) << named;
        EXPECT_TRUE(holds(run.errors, named)) << run.errors;
    }
}

TEST_F(Window, OutputThatCannotBeWrittenGivesStatusOne) {
    EXPECT_EQ(runToEnd({"sh", "-c", R"("$0" --version >/dev/full)", builtProgram("stockade")}).status, 1);
}

TEST_F(Window, WithNoDisplayItPointsToTheServer) {
    const Finished run = runToEnd({builtProgram("stockade"), "--solo"});
    EXPECT_EQ(run.status, 1);
    EXPECT_TRUE(holds(run.errors, "./run server"));
}

} // namespace
} // namespace stockade
