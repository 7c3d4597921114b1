#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stockade::ui {
namespace {

using Topic = Announcement::Topic;

class InVillage : public testing::Test, public UiHarness {
protected:
    InVillage() {
        match.settle();
        profile.preferences.hints = false;
        enter();
    }

    [[nodiscard]] auto drawn(std::string_view sprite) const { return std::ranges::count(canvas.sprites, sprite); }

    Errand& offer(Errand::Type type, Vec2 offset) {
        match.standing.errand = {.type = type, .site = match.focus() + offset, .place = match.focus() + offset};
        wait(0);
        return *match.standing.errand;
    }
};

TEST_F(InVillage, TheHudHasStoneAndTheForecastsThemeAndCounts) {
    match.standing.stone = 47;
    wait(0);
    EXPECT_TRUE(shows("47") && shows("A flood, from the north") && shows("18"));
}

TEST_F(InVillage, AnOldReplayHasNoStoneThemeOrCounts) {
    for (Kind& kind : match.rules.kinds) kind.stone = 0;
    match.standing.forecast.counts.clear();
    match.standing.forecast.theme.clear();
    enter(false);
    EXPECT_TRUE(shows("Tonight, from the north"));
    EXPECT_EQ(drawn("icon.stone"), 0);
}

TEST_F(InVillage, TheBellIsRungAndStilledByKeyMouseAndGamepad) {
    tap("T");
    match.standing.bell = true;
    wait(0);
    EXPECT_TRUE(shows("Villagers keep indoors"));
    click("All clear");
    match.standing.bell = false;
    tap("Pad LS,Pad B,Pad Up,Pad A");
    std::vector<bool> rung;
    for (const BellOrder order : orders<BellOrder>()) rung.push_back(order.ringing);
    EXPECT_EQ(rung, (std::vector{true, false, true, true}));
    EXPECT_EQ(title(), "Playing");
}

TEST_F(InVillage, WithoutTradesThereIsNoBellAndNoPage) {
    tap("V");
    match.standing.trades.clear();
    wait(0);
    tap("T,V");
    EXPECT_TRUE(sent.empty() && title() == "Playing" && !shows("Bell"));
}

TEST_F(InVillage, QuickPressesAddUpToTheVillagersThatThereAre) {
    tap("V,Left,Right,Right,Down,Right,Right,Right,Right,Left");
    std::vector<std::pair<std::string, int>> asked;
    for (const AssignOrder order : orders<AssignOrder>())
        asked.emplace_back(match.rules[order.trade].name, order.wanted);
    EXPECT_EQ(asked, (decltype(asked){
                         {"quarrier", 1}, {"quarrier", 2}, {"mason", 1}, {"mason", 2}, {"mason", 3}, {"mason", 2}}));
    wait(2); // The server has not agreed.
    tap("Right");
    EXPECT_EQ(orders<AssignOrder>().back().wanted, 1);
}

TEST_F(InVillage, TheMouseAssignsToo) {
    match.standing.trades[1].wanted = 2;
    tap("V");
    const Vec2 figure = boxOf("There is no quarry").centre() - Vec2{0, 36};
    click(figure - Vec2{54, 0});
    click(figure + Vec2{54, 0});
    click("Quarry worker");
    ASSERT_EQ(orders<AssignOrder>().size(), 2U);
    EXPECT_EQ(orders<AssignOrder>()[0].wanted, 1);
    EXPECT_EQ(orders<AssignOrder>()[1].wanted, 2);
}

TEST_F(InVillage, AnErrandIsFollowedFromItsOfferToItsEnd) {
    Errand& errand = offer(Errand::Type::Relic, {900, 0});
    EXPECT_TRUE(shows("Fetch a relic") && shows("An upgrade for everyone"));
    EXPECT_EQ(drawn("icon.errand_relic"), 3) << "the plate, the minimap and an arrow";
    EXPECT_FALSE(shows("Hold to take"));
    offer(Errand::Type::Relic, {40, 0});
    EXPECT_TRUE(shows("Hold to take"));
    errand.carrier = match.own->id;
    wait(0);
    EXPECT_TRUE(shows("Carry it to the town centre") && !shows("Hold to take"));
    errand.carrier = match.join("Bram").id;
    wait(0);
    EXPECT_TRUE(shows("Bram has it"));
    errand.outcome = Outcome::Lost;
    wait(0);
    EXPECT_TRUE(shows("Errand failed"));
    errand.outcome = Outcome::Won;
    wait(0);
    EXPECT_TRUE(shows("Errand done"));
    EXPECT_EQ(drawn("icon.errand_relic"), 0);
    match.own->offers = {UpgradeId{4}};
    wait(0);
    EXPECT_TRUE(shows("The relic's gift"));
}

TEST_F(InVillage, APinnedPlayerStopsBuildingAndStruggles) {
    tap("B");
    match.own->abilities.pinned = true;
    hold("Space"_key);
    EXPECT_TRUE(input.strike && sent.empty());
    EXPECT_TRUE(shows("Pinned!") && shows("Struggle"));
}

TEST_F(InVillage, APinnedFriendIsNamedAndPointedAt) {
    UnitSighting& bram = match.place("player", {700, 0});
    bram.player = match.join("Bram").id;
    bram.state = State::Pinned;
    wait(0);
    EXPECT_TRUE(shows("Bram (pinned)"));
    EXPECT_EQ(drawn("icon.lock"), 2);
}

TEST_F(InVillage, WhatTheHordeLearntAtDawnWaitsForTheCardsAndShowsWhileBuilding) {
    match.own->offers = {UpgradeId{4}};
    match.events.announcements = {{Topic::Dawn, "Dawn"}, {Topic::Learned, "They know of the north towers"}};
    for (int second = 0; second < 30; ++second) wait(1);
    tap("Escape,B");
    wait(1);
    EXPECT_TRUE(shows("Word reaches the horde"));
    EXPECT_NEAR(boxOf("north towers").centre().x, canvas.size.x / 2, 60);
    wait(10);
    EXPECT_FALSE(shows("north towers"));
    tap("Enter");
    EXPECT_TRUE(shows("north towers"));
}

TEST_F(InVillage, EveryTopicIsShown) {
    for (int topic = 0; topic <= static_cast<int>(Topic::Seized); ++topic) {
        const std::string text = "Topic " + std::to_string(topic) + ".";
        match.events.announcements = {{static_cast<Topic>(topic), text}};
        wait(0);
        EXPECT_TRUE(shows(text)) << text;
        wait(20);
    }
}

TEST_F(InVillage, TheDirectorIsShownWithTheOverlayAlone) {
    match.standing.phase = Phase::Night;
    match.standing.pace = Pace::Relief;
    match.standing.stress = 6;
    match.greeting.overlayAllowed = true;
    wait(0);
    EXPECT_FALSE(shows("Relief"));
    tap("I");
    EXPECT_TRUE(shows("Relief") && shows("Stress 6"));
}

TEST_F(InVillage, ThePaperMapHasWhatTheHordeBelieves) {
    tap("M");
    EXPECT_FALSE(shows("What it fears"));
    match.belief = {{30, 2, {0, 80, 0, 0}}, {match.focus()}};
    wait(0);
    EXPECT_TRUE(shows("What it fears") && shows("Towers it knows"));
    const Picture& wash = *canvas.lastPicture;
    EXPECT_EQ(wash.pixels.front().alpha, 0);
    EXPECT_GT(wash.pixels[wash.width - 1].alpha, 100) << "the north-east";
    EXPECT_EQ(wash.pixels.back().alpha, 0);
}

} // namespace
} // namespace stockade::ui
