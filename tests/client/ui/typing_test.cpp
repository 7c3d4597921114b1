#include "client/ui/menus/password_page.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade::ui {
namespace {

class Typing : public testing::Test, public UiHarness {
protected:
    void openName() {
        menu.open<SettingsPage>(context);
        tap("Down");
    }

    std::string& name = profile.preferences.name;
};

TEST_F(Typing, TheCaretMovesAndErasesByGrapheme) {
    openName();
    type("a👩‍🚀प्रिe\u0301");
    tap("Left,Left");
    type("|");
    EXPECT_EQ(name, "a👩‍🚀|प्रिe\u0301");
    tap("Delete,Backspace,Backspace");
    EXPECT_EQ(name, "ae\u0301");
}

TEST_F(Typing, AFullFieldStillTakesTheMarksOfItsLastLetterButNoHeapOfThem) {
    openName();
    type(std::string(30, 'a'));
    type("\u0301");
    EXPECT_EQ(name, std::string(24, 'a') + "\u0301");
    for (int marks = 0; marks < 600; ++marks) type("\u0301");
    EXPECT_LT(name.size(), 1000U);
}

TEST_F(Typing, AGamepadWritesAName) {
    openName();
    EXPECT_FALSE(shows("Done"));
    tap("Pad A,Pad LT,Pad Down,Pad A,Pad Right,Pad Right,Pad A,Pad A,Pad X,Pad Y,Pad RT,Pad RT,Pad A");
    EXPECT_EQ(name, "Ad в");
    tap("Pad LB,Pad LB,Pad LB,Pad LB,Pad LB,Pad A,Pad Start");
    EXPECT_EQ(name, "вAd в");
    EXPECT_FALSE(shows("Done"));
    EXPECT_EQ(title(), "Settings: Play");
}

TEST_F(Typing, TheOnScreenKeyboardHasEveryCharacterOfAPasswordAndNoBlankKey) {
    tap("Pad Down");
    menu.open<PasswordPage>(context, JoinRequest{{"example.org"}}, "");
    wait(0);
    std::set<std::string> letters;
    for (int page = 0; page < 8; ++page) {
        tap(page % 2 == 0 ? "Pad LT,Pad RT" : "Pad LT");
        const auto isKey = [](const RecordingCanvas::Line& line) { return line.size == 18; };
        EXPECT_EQ(std::ranges::count_if(canvas.lines, isKey), ScreenKeyboard::columns * ScreenKeyboard::letterRows);
        for (const RecordingCanvas::Line& line : canvas.lines) letters.insert(line.text);
    }
    for (char letter = '!'; letter <= '~'; ++letter) EXPECT_TRUE(letters.contains({letter})) << letter;
    tap("Pad A,Pad Start");
    EXPECT_EQ(std::get<JoinRequest>(requests.at(0)).password, "q");
}

TEST_F(Typing, AGamepadChatsAndARealKeyPutsTheKeyboardAway) {
    enter();
    tap("Pad RS,Pad A,Pad Up,Pad Up,Pad Left,Pad A");
    EXPECT_EQ(std::get<Say>(sent.at(0)).text, "q");
    EXPECT_EQ(title(), "Playing");
    tap("Pad RS");
    EXPECT_TRUE(shows("Done"));
    tap("K");
    EXPECT_FALSE(shows("Done"));
    EXPECT_EQ(title(), "Chat");
}

TEST_F(Typing, EveryPageIsReachedAndLeftByGamepad) {
    const auto visit = [this](std::string_view keys, std::string_view page) {
        const std::string before = title();
        tap(keys);
        EXPECT_EQ(title().substr(0, page.size()), page);
        tap("Pad B");
        EXPECT_EQ(title(), before);
    };
    visit("Pad A", "New match");
    for (const char* page : {"Host", "Join", "Replays", "Settings", "Credits"}) visit("Pad Down,Pad A", page);
    enter();
    visit("Pad Back", "Map");
    visit("Pad Right", "Journal");
    visit("Pad Left", "Scoreboard");
    visit("Pad RS,Pad B", "Chat");
    tap("Pad Start");
    for (const char* page : {"Scoreboard", "Journal", "Settings"}) visit("Pad Down,Pad A", page);
}

TEST_F(Typing, AGamepadBindsAndClearsButtons) {
    menu.open<SettingsPage>(context);
    tap("Pad LB,Pad Down,Pad Right,Pad Right,Pad A,Pad LS");
    EXPECT_EQ(profile.preferences.bindings.actionOf("Pad LS"_key), Action::Up);
    tap("Pad X");
    EXPECT_EQ(profile.preferences.bindings.keysOf(Action::Up)[gamepadSlot], Key::None);
}

TEST_F(Typing, PromptsShowTheLabelsOfTheDeviceInUse) {
    canvas.keyLabels.layout[rowOf("B"_key)] = {U'и', U'И'};
    enter();
    EXPECT_TRUE(shows("И"));
    held.gamepad = true;
    canvas.keyLabels.pad = PadFamily::Switch;
    wait(0);
    EXPECT_TRUE(shows("ZR"));
    EXPECT_FALSE(shows("И"));
}

} // namespace
} // namespace stockade::ui
