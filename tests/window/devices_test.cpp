#include "shared/os/files.hpp"
#include "tests/window/game_window.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

namespace stockade {
namespace {

using testing::HasSubstr;

class RealDevices : public testing::Test {
protected:
    std::string run(const Arguments& command) {
        const Finished finished = runToEnd(command, {{"DISPLAY", screen->name()}});
        EXPECT_EQ(finished.status, 0) << finished.errors;
        return finished.output;
    }

    /// X takes its layout from the keyboard that was last used, so xdotool's own is used before any is set.
    void SetUp() override { run({"xdotool", "key", "F1"}); }
    void useLayout(const std::string& layout) { run({"setxkbmap", layout}); }

    /// The names of the keys that the game sees for X's key codes, which are positions.
    static std::vector<std::string> keysSeen(GameWindow& game, const Arguments& codes) {
        const std::size_t first = game.frames().size();
        game.tap(codes);
        std::vector<std::string> seen;
        for (const FrameLine& frame : std::span(game.frames()).subspan(first)) {
            seen.insert(seen.end(), frame.pressed.begin(), frame.pressed.end());
        }
        return seen;
    }

    static void openName(GameWindow& game) {
        game.tap({"Up", "Up", "Up", "Return", "Down"});
        game.waitForScreen("Settings: Play");
    }

    std::string settingsAfter(GameWindow& game) {
        EXPECT_EQ(game.program().stop(), 0);
        return readFile(settings, 1 << 20);
    }

    void padDoes(const std::string& lines) { std::ofstream(home / "pad", std::ios::app) << lines << '\n'; }
    void padTaps(const Arguments& buttons) {
        for (const std::string& button : buttons) padDoes(fmt::format("{0} 1\n{0} 0", button));
    }

    ScratchFolder home;
    std::filesystem::path settings = home / ".config/stockade/profiles/default/settings.toml";
    std::shared_ptr<VirtualScreen> screen = std::make_shared<VirtualScreen>();
    Arguments solo{"--solo", "--mode=hunt", "--map",
                   home.write("grass.tmx", R"(<map orientation="orthogonal" width="60" height="40" tilewidth="32"
                       tileheight="32"><objectgroup><object type="player_spawn" x="496" y="496"/>
                       <object type="dummy" x="1800" y="1200"/></objectgroup></map>)")};
};

TEST_F(RealDevices, KeysKeepTheirPositionsInEveryLayoutAndThroughASwitch) {
    GameWindow game(home.path(), solo, screen);
    game.waitForScreen("Playing");
    for (const char* layout : {"ru", "gr", "il", "th", "fr"}) {
        useLayout(layout);
        EXPECT_EQ(keysSeen(game, {"25", "38", "13", "15"}), (std::vector<std::string>{"W", "A", "4", "6"})) << layout;
    }
    const double start = game.waitFrames(1).x;
    game.hold("40");
    useLayout("ru");
    game.waitFor([&](const FrameLine& frame) { return frame.x > start + 20; });
    game.release("40");
    double last = 0;
    game.waitFor([&](const FrameLine& frame) { return std::exchange(last, frame.x) == frame.x; });
}

TEST_F(RealDevices, DeadKeysTypeCzechAndGreekWithNoLocaleSet) {
    GameWindow game(home.path(), {}, screen, {{"LC_ALL", "C"}});
    openName(game);
    useLayout("cz");
    game.tap({"50+21", "27", "21", "38"}); // A caron and r, then an acute and a.
    useLayout("gr");
    game.tap({"47", "38"});
    EXPECT_THAT(settingsAfter(game), HasSubstr(R"(name = "řáά")"));
}

TEST_F(RealDevices, AnInputMethodTypesKoreanAndLeavesTheKeysOfPlayAlone) {
    // The input method serves only the locales that are installed, so the one that every system has poses as Korean.
    std::filesystem::create_symlink("/usr/lib/locale/C.utf8", home / "ko_KR.UTF-8");
    Variables korean{
        {"DISPLAY", screen->name()}, {"LOCPATH", home.path()}, {"LC_ALL", "ko_KR.UTF-8"}, {"XMODIFIERS", "@im=uim"}};
    korean["LIBUIM_USER_SCM_FILE"] =
        home.write("uim", "(define uim-xim-use-xft-font? #t)"); // X has no fonts of its own.
    // It writes to its window of choices, which is a program that need not be installed.
    Program method({"env", "--ignore-signal=PIPE", "stdbuf", "-oL", "uim-xim", "--engine=byeoru"}, korean);
    method.waitForLine("registered");
    GameWindow game(home.path(), solo, screen, korean);
    game.waitForScreen("Playing");
    game.tap({"Escape", "Down", "Down", "Down", "Return", "Down"});
    for (const char* key : {"shift+space", "g", "k", "s", "r", "m", "f", "space", "Escape", "Escape"}) game.tap({key});
    game.waitForScreen("Playing");
    EXPECT_EQ(keysSeen(game, {"w", "a"}), (std::vector<std::string>{"W", "A"}));

    method.stop(); // Typing goes on without it.
    game.tap({"Escape", "Down", "Down", "Down", "Return", "Down"});
    game.tap({"g"});
    EXPECT_THAT(settingsAfter(game), HasSubstr(R"(name = "한글 g")"));
}

TEST_F(RealDevices, KeysThatTheFirstVersionStoredOnAzertyStillWalk) {
    useLayout("fr");
    writeFile(settings, readFile(fixture("profile/v1/settings_azerty.toml"), 1 << 20));
    GameWindow game(home.path(), solo, screen);
    const double start = game.waitForScreen("Playing").y;
    game.hold("z");
    game.waitFor([&](const FrameLine& frame) { return frame.y < start - 5; });
    game.release("z");
    game.tap({"m"});
    game.waitForScreen("Map");
}

TEST_F(RealDevices, TheWindowOpensAtTheSizeThatItWasLeft) {
    const Variables variables{{"HOME", home.path()}, {"DISPLAY", screen->name()}};
    const Arguments search{"xdotool", "search", "--sync", "--name", "Stockade - Menu"};
    {
        Program game({builtProgram("stockade"), "--fps=5"}, variables);
        run(joined(search, {"windowsize", "820", "610"}));
        EXPECT_TRUE(eventually([&] { return exists(settings); }));
        EXPECT_EQ(game.stop(), 0);
    }
    const Program game({builtProgram("stockade"), "--fps=5"}, variables);
    EXPECT_THAT(run(joined(search, {"getwindowgeometry"})), HasSubstr("820x610"));
}

TEST_F(RealDevices, AGamepadIsPluggedInDuringPlayAndUnpluggingItPauses) {
    GameWindow game(home.path(), solo, screen,
                    {{"LD_PRELOAD", builtProgram("libscripted_pad.so")}, {"PAD_SCRIPT", home / "pad"}});
    const double start = game.waitForScreen("Playing").x;
    padDoes("plug 054c 0ce6\nleftx 1");
    game.waitFor([&](const FrameLine& frame) { return frame.x > start + 20; });
    padDoes("unplug");
    game.waitForScreen("Paused");

    padDoes("plug 057e 2009\nwait");
    padTaps({"dpdown", "dpdown", "dpdown", "a", "dpdown", "a", "lefttrigger", "a", "dpright", "a", "start", "b", "b"});
    game.waitForScreen("Playing");
    padTaps({"start", "dpup", "a"});
    EXPECT_EQ(game.program().wait(), 0);
    EXPECT_THAT(readFile(settings, 1 << 20), HasSubstr(R"(name = "Qw")"));
}

} // namespace
} // namespace stockade
