#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stockade::ui {
namespace {

class Joining : public testing::Test, public UiHarness {
protected:
    Joining() {
        profile.preferences.hub = "hub.example";
        click("Join a match");
    }

    [[nodiscard]] const JoinRequest& request() const { return std::get<JoinRequest>(requests.at(0)); }
    /// The numbers of the villages on the screen, from the top.
    [[nodiscard]] std::vector<int> villages() const {
        std::vector<int> numbers;
        for (const RecordingCanvas::Line& line : canvas.lines) {
            if (line.text.starts_with("Village ")) numbers.push_back(std::stoi(line.text.substr(8)));
        }
        return numbers;
    }
    /// The focus starts at the top of the page, and wraps round to the rows by way of the buttons.
    void focusRows() { tap("Up,Up"); }
};

TEST_F(Joining, ATypedAddressIsJoinedOrItsFaultIsNamed) {
    type("example.org:70000");
    tap("Enter");
    EXPECT_EQ(title(), "Cannot join");
    tap("Escape,Backspace,Enter");
    EXPECT_EQ(request().address, (ServerAddress{"example.org", 7000}));
}

TEST_F(Joining, AnInviteIsPastedByGamepad) {
    tap("Pad Right,Pad A");
    EXPECT_EQ(title(), "Nothing to paste");
    pasted = " 7k3m-q9td-x2ab@hub.example\n";
    tap("Pad A,Pad A,Pad A");
    EXPECT_EQ(request().address, parseServerAddress("7K3M-Q9TD-X2AB@hub.example"));
}

TEST_F(Joining, AHubIsAskedOnlyOnceItsNameIsTyped) {
    EXPECT_EQ(search.hub, parseHubAddress("hub.example"));
    click("hub.example");
    type(".org");
    EXPECT_EQ(search.hub, parseHubAddress("hub.example"));
    tap("Enter");
    EXPECT_EQ(search.hub, parseHubAddress("hub.example.org"));
    type(":70000");
    tap("Down");
    wait(0);
    EXPECT_EQ(search.hub, std::nullopt);
    EXPECT_TRUE(shows("65535"));
    EXPECT_EQ(profile.preferences.hub, "hub.example.org");
}

TEST_F(Joining, ARowShowsItsServerAndJoinsIt) {
    listOnHub(4);
    directory.servers.erase(directory.servers.begin(), directory.servers.end() - 1);
    directory.servers.push_back({.address = {"old.example"}, .recent = true});
    click("Only watch");
    EXPECT_TRUE(shows("Riverford") && shows("3 / 16") && shows("~996 ms") && shows("No answer"));
    EXPECT_EQ(std::ranges::count(canvas.lines, "4", &RecordingCanvas::Line::text), 1) << "the night";
    EXPECT_EQ(std::ranges::count(canvas.sprites, "icon.lock"), 1);
    click("Village 3");
    EXPECT_EQ(request().address.invite, InviteCode{3});
    EXPECT_TRUE(request().spectate);
}

TEST_F(Joining, ThePlayersOwnServersComeFirstUntilAColumnIsChosen) {
    listOnHub(5);
    directory.servers[0].recent = directory.servers[1].favourite = directory.servers[2].nearby = true;
    wait(0);
    EXPECT_EQ(villages(), (std::vector{1, 2, 0, 4, 3}));
    click("Ping");
    EXPECT_EQ(villages(), (std::vector{4, 3, 2, 1, 0}));
    tap("Enter");
    EXPECT_EQ(villages(), (std::vector{0, 1, 2, 3, 4}));
    tap("Left,Left,Left,Left,Enter");
    EXPECT_EQ(villages(), (std::vector{0, 2, 4, 1, 3})) << "by map";
    click("Nearby");
    EXPECT_EQ(villages(), std::vector{2});
}

TEST_F(Joining, RowsHoldStillAsPingsChangeUntilTheyAreSortedAgain) {
    listOnHub(3);
    wait(0);
    click("Ping");
    directory.servers[0].found->roundTrip = std::chrono::milliseconds(7);
    ++directory.revision;
    wait(0);
    EXPECT_TRUE(shows("~7 ms"));
    EXPECT_EQ(villages(), (std::vector{2, 1, 0}));
    tap("Enter,Enter");
    EXPECT_EQ(villages(), (std::vector{0, 2, 1}));
}

TEST_F(Joining, WordsAndTicksFilterTheRows) {
    listOnHub(20);
    click("Search");
    type("GREEN 1");
    EXPECT_EQ(villages(), (std::vector{14, 12, 10, 18, 16})) << "the full one is last";
    tap("Right,Enter,Right,Right,Enter");
    EXPECT_EQ(villages(), (std::vector{14, 10}));
}

TEST_F(Joining, ThousandsOfRowsAreCrossedByKeysWheelAndScrollBar) {
    listOnHub(10'000);
    for (ServerListing& server : directory.servers) server.found->status = {.name = server.found->status.name};
    focusRows();
    const int shown = static_cast<int>(villages().size());
    EXPECT_LE(search.visible.size(), 20U);
    tap("Page Down,Page Down");
    EXPECT_EQ(villages().back(), 2 * shown);
    tap("End");
    EXPECT_EQ(search.visible.back(), 9999U);
    scroll(-2);
    EXPECT_EQ(villages().back(), 9993);

    const Box top = boxOf("Village " + std::to_string(villages().front()));
    const Vec2 middleOfBar{boxOf("Ping").max.x + 13, (top.min.y + boxOf("Village 9993").max.y) / 2};
    click(middleOfBar);
    EXPECT_NEAR(villages().front(), 5000, 500);
    pointAt({0, 0}, true);
    EXPECT_EQ(villages().front(), 0);
    EXPECT_TRUE(requests.empty());
}

TEST_F(Joining, APageKeyInTheFrameOfTheFocusArrivingScrollsTheRows) {
    listOnHub(100);
    Feedback feedback;
    for (const Key key : {"Up"_key, "Up"_key, "Page Down"_key}) menu.show(canvas, {.key = key}, feedback);
    wait(0);
    EXPECT_FALSE(villages().empty()) << "the key has turned to the favourites";
}

TEST_F(Joining, TheSelectionStaysOnItsServerAsOthersArrive) {
    listOnHub(3);
    focusRows();
    tap("Down");
    directory.servers.clear();
    listOnHub(500);
    tap("Enter");
    EXPECT_EQ(request().address.invite, InviteCode{1});
}

TEST_F(Joining, TheStarKeepsAFavouriteUpToTheLimit) {
    listOnHub(1);
    focusRows();
    tap("Left,Enter");
    std::vector<std::string>& favourites = profile.progress.favourites;
    EXPECT_EQ(favourites, std::vector{toString(directory.servers[0].address)});
    directory.servers[0].favourite = true;
    tap("Enter");
    EXPECT_TRUE(favourites.empty());
    directory.servers[0].favourite = false;
    favourites.assign(PlayerProgress::maxFavourites, "example.org");
    tap("Enter");
    EXPECT_EQ(title(), "Too many favourites");
    EXPECT_TRUE(requests.empty());
}

} // namespace
} // namespace stockade::ui
