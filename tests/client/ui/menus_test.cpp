#include "client/profile/saves/replay_folder.hpp"
#include "client/ui/menus/error_dialogs.hpp"
#include "client/ui/menus/restart_page.hpp"
#include "client/ui/widgets/text.hpp"
#include "shared/os/files.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

namespace stockade::ui {
namespace {

class Menus : public testing::Test, public UiHarness {
protected:
    template <class Wanted>
    const Wanted& request() const {
        return std::get<Wanted>(requests.at(0));
    }

    void failToJoin(LinkFailure failure) {
        menu.open(pageForFailure(context, std::move(failure), JoinRequest{{"example.org"}}, false));
        wait(0);
    }

    Preferences& chosen = profile.preferences;
};

TEST_F(Menus, TwoPressesOfEnterStartAMatch) {
    tap("Enter,Enter");
    EXPECT_EQ(request<PlayRequest>().choice, (MatchOptions{"greenvale", Mode::Survival}));
    EXPECT_FALSE(request<PlayRequest>().hosting);
}

TEST_F(Menus, AGamepadChoosesAModeAndGetsItsMap) {
    tap("Pad A,Pad Down,Stick Left,Pad Up,Pad A");
    EXPECT_EQ(request<PlayRequest>().choice, (MatchOptions{"arena", Mode::Versus}));
}

TEST_F(Menus, TheNextMatchStartsFromTheLastOnesChoices) {
    const MatchOptions last{"/maps/not read yet.tmx", Mode::Hunt, Difficulty::Hard, 2};
    profile.progress.lastMatch = last;
    tap("Enter");
    EXPECT_TRUE(shows("Not read yet"));
    tap("Enter");
    EXPECT_EQ(request<PlayRequest>().choice, last);
}

TEST_F(Menus, OnlyClearedNightsCanBeStartedFrom) {
    profile.progress.nightsCleared = 4;
    tap("Enter,Up,Left,Down,Enter");
    EXPECT_EQ(request<PlayRequest>().choice.startNight, 4);
}

TEST_F(Menus, TwoPressesOfEnterContinueTheLastMatch) {
    saves.record({.folder = "solo-0", .mapName = "riverford", .night = 3, .playedAt = 2});
    saves.record({.folder = "solo-1", .mapName = "arena", .playedAt = 1});
    tap("Enter");
    EXPECT_TRUE(shows("Riverford, night 3") && shows("Arena"));
    tap("Enter");
    EXPECT_EQ(request<PlayRequest>().resume, Resume::Chosen);
    EXPECT_EQ(request<PlayRequest>().chosen.folder, "solo-0");
}

TEST_F(Menus, ASavedMatchIsDeletedOnlyOnPurpose) {
    saves.record({.folder = "solo-0"});
    tap("Enter,Right,Enter,Enter");
    EXPECT_TRUE(exists(profile.folder() / "solo-0"));
    tap("Enter,Left,Enter");
    EXPECT_FALSE(exists(profile.folder() / "solo-0"));
    EXPECT_TRUE(saves.unfinished().empty());
}

TEST_F(Menus, AHostedMatchCanBeContinuedWithAPassword) {
    saves.record({.folder = "hosted", .mapName = "riverford", .night = 3});
    click("Host a match");
    click("Password");
    type("swordfish");
    tap("Enter,Enter");
    EXPECT_TRUE(request<PlayRequest>().hosting && request<PlayRequest>().chosen.hosted());
    EXPECT_EQ(request<PlayRequest>().password, "swordfish");
}

TEST_F(Menus, TheLimitsOnStorageAreShownAndSet) {
    chosen.savesMegabytes = 123;
    click("Settings");
    click("Storage");
    EXPECT_TRUE(shows("Up to 123 MB") && shows("Up to 2 GB") && shows("0 kB in use"));
    tap("Down,Right,Down,Right,Right,Right,Right");
    EXPECT_EQ(chosen.savesMegabytes, 200);
    EXPECT_EQ(chosen.replaysMegabytes, 0);
}

TEST_F(Menus, AServerThatAsksForNoPasswordIsJoinedOnlyOnPurpose) {
    for (const char* keys : {"Enter", "Left,Enter"}) {
        EXPECT_TRUE(requests.empty());
        menu.open(
            pageForFailure(context, {CloseReason::NoPasswordAsked}, JoinRequest{{"example.org"}, "secret"}, false));
        wait(0);
        tap(keys);
    }
    EXPECT_EQ(request<JoinRequest>().password, "");
}

TEST_F(Menus, APlayerWhoIsNotAllowedCanCopyTheirIdentity) {
    failToJoin({CloseReason::NotAllowed, explain(CloseReason::NotAllowed, "abcd")});
    EXPECT_EQ(title(), "Not on the allow list");
    tap("Enter");
    EXPECT_EQ(clipboard(), "abcd");
    tap("Right,Enter");
    EXPECT_EQ(request<JoinRequest>().address.host, "example.org");
}

TEST_F(Menus, TheWaitForARestartEndsByItselfOrByLeaving) {
    bool waiting = true;
    menu.open<RestartPage>(context, [&] { return waiting; });
    wait(0);
    tap("Right,Enter");
    EXPECT_TRUE(std::holds_alternative<LeaveRequest>(requests.at(0)));
    menu.open<RestartPage>(context, [&] { return waiting; });
    waiting = false;
    wait(0);
    EXPECT_EQ(title(), "Menu");
}

TEST_F(Menus, HostingRefusesABadPortAndKeepsWhatWasTyped) {
    click("Host a match");
    click("Password");
    type("swordfish");
    click("7777");
    type("9");
    tap("Enter");
    EXPECT_TRUE(shows("from 1 to 65535"));
    EXPECT_TRUE(requests.empty());
    tap("Enter,Backspace,Backspace,Enter");
    EXPECT_EQ(request<PlayRequest>().password, "swordfish");
    EXPECT_EQ(chosen.hostPort, 777);
}

TEST_F(Menus, AsksForAPasswordAndTriesAgain) {
    failToJoin({CloseReason::WrongPassword, "The password is wrong."});
    type("swordfish");
    EXPECT_TRUE(shows("The password is wrong.") && !shows("swordfish"));
    tap("Enter");
    EXPECT_EQ(request<JoinRequest>().password, "swordfish");
}

TEST_F(Menus, AChangedKeyIsAcceptedOnlyOnPurpose) {
    failToJoin({CloseReason::KeyChanged, "", "abcd"});
    tap("Enter");
    EXPECT_TRUE(requests.empty());
    failToJoin({CloseReason::KeyChanged, "", "abcd"});
    EXPECT_TRUE(shows("abcd"));
    tap("Left,Enter");
    EXPECT_EQ(request<JoinRequest>().address.fingerprint, "abcd");
}

TEST_F(Menus, ANameIsEditedByCharactersAndHeldToItsLimit) {
    click("Settings");
    tap("Down");
    type("Ольга\n");
    tap("Left,Backspace,Home,Delete");
    EXPECT_EQ(chosen.name, "льа");
    type(std::string(100, 'x'));
    EXPECT_EQ(chosen.name, std::string(21, 'x') + "льа");
}

TEST_F(Menus, ADisplayModeUndoesItselfUnlessKept) {
    click("Settings");
    tap("Page Down,Down,Left,Down,Down,Down,Enter");
    EXPECT_EQ(chosen.display.resolution, (Resolution{1920, 1080}));
    wait(16);
    EXPECT_EQ(chosen.display, DisplayChoice{});
    tap("Up,Up,Enter,Down,Down,Enter,Enter");
    wait(16);
    EXPECT_TRUE(chosen.display.fullscreen);
}

TEST_F(Menus, TheInterfaceResizesWhenItsSliderIsLetGo) {
    click("Settings");
    click("Display");
    const Vec2 row = boxOf("Interface size").centre();
    click(Vec2{boxOf("100%").min.x - 150, row.y});
    pointAt({2000, row.y}, true);
    EXPECT_EQ(chosen.interfaceSize, 100);
    pointAt({2000, row.y});
    EXPECT_EQ(chosen.interfaceSize, Preferences::maxInterface);
}

TEST_F(Menus, RebindingSaysWhichActionLostTheKey) {
    click("Settings");
    tap("Page Up,Down,Enter,M");
    EXPECT_EQ(chosen.bindings.actionOf("M"_key), Action::Up);
    EXPECT_TRUE(shows("M no longer does \"Map\""));
    tap("Enter,Escape");
    EXPECT_EQ(chosen.bindings.actionOf("M"_key), Action::Up);
    click("Default keys");
    EXPECT_EQ(chosen.bindings, Bindings{});
}

TEST_F(Menus, AShortReplayIsListedWithItsSize) {
    writeFile(ReplayFolder(profile).folder() / "last stand.replay", std::string(11'500, 'x'));
    click("Replays");
    EXPECT_TRUE(shows("last stand") && shows("12 kB"));
}

TEST(Text, WrapsAtSpacesAndBreaksOnlyAWordThatIsTooLong) {
    RecordingCanvas canvas;
    const float five = canvas.width("ééééé", {});
    EXPECT_EQ(wrap(canvas, "ab cd éééééé\nf", five, {}), (std::vector<std::string_view>{"ab cd", "ééééé", "é", "f"}));
    EXPECT_EQ(wrap(canvas, "/ab/cdef", five, {}), (std::vector<std::string_view>{"/ab/", "cdef"}));
}

TEST(Text, ALabelNeverLeavesItsBox) {
    RecordingCanvas canvas;
    label(canvas, std::string(1'000'000, 'x'), {{}, {100, 20}}, {});
    EXPECT_LE(canvas.lines.at(0).box.max.x, 100);
    EXPECT_TRUE(canvas.lines.at(0).text.ends_with("…"));
}

} // namespace
} // namespace stockade::ui
