#include "client/ui/match_pages/field_notes.hpp"
#include "client/ui/menus/error_dialogs.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

namespace stockade::ui {
namespace {

bool overlap(Box first, Box second) { return first.contains(second.nearestTo(first.centre())); }

/// The parameter is the window's size in pixels.
class Layout : public testing::TestWithParam<Vec2>, public UiHarness {
protected:
    Layout() { canvas.size = GetParam() / pixelsPerUnit(GetParam(), 100); }

    /// Presses the keys, and checks that no text is then off the screen, cut short, tiny or over other text.
    void inspectAfter(std::string_view keys) {
        tap(keys);
        wait(1);
        ASSERT_FALSE(canvas.lines.empty()) << title();
        for (auto line = canvas.lines.begin(); line != canvas.lines.end(); ++line) {
            SCOPED_TRACE(title() + ": " + line->text);
            EXPECT_TRUE(canvas.bounds().contains(line->box.min) && canvas.bounds().contains(line->box.max));
            EXPECT_TRUE(!line->text.ends_with("…") || line->text.starts_with("Looking for"));
            EXPECT_GE(line->size, 12);
            for (auto other = canvas.lines.begin(); other != line; ++other) {
                EXPECT_FALSE(overlap(line->box.grown(-1), other->box)) << other->text;
            }
        }
    }
};

TEST_P(Layout, OfTheMenus) {
    for (const char* keys :
         {"", "Enter", "Escape,Down,Enter", "Escape,Down,Enter", "Escape,Down,Enter", "Escape,Down,Enter", "Page Down",
          "Page Down", "Page Down", "Page Down", "Down,Enter", "Escape,Escape,Down,Enter"}) {
        inspectAfter(keys);
    }
    EXPECT_EQ(title(), "Credits");
    for (const CloseReason reason : {CloseReason::KeyChanged, CloseReason::WrongPassword, CloseReason::OtherVersion,
                                     CloseReason::NoPasswordAsked, CloseReason::NotAllowed}) {
        menu.open(pageForFailure(context, {reason, explain(reason), std::string(32, 'f')}, JoinRequest{{"example.org"}},
                                 false));
        inspectAfter("");
    }
}

TEST_P(Layout, OfALongFailure) {
    std::string text;
    while (text.size() < 2000) text += "The hub answered, but the server did not answer on any of its addresses. ";
    menu.open(pageForFailure(context, {.text = text + "Finis."}, JoinRequest{{"example.org"}}, false));
    inspectAfter("");
    EXPECT_TRUE(shows("Finis."));
}

std::string longFailure() {
    std::string text;
    while (text.size() < 450) text += "The hub has not answered on any of its addresses. ";
    return text + "Finis.";
}

TEST_P(Layout, OfAHubsList) {
    profile.preferences.hub = "hub.example";
    listOnHub(5000);
    directory.hubFailure = longFailure();
    tap("Down,Down,Enter");
    for (const char* keys : {"", "Up,Up", "End", "Home,Up,Enter"}) inspectAfter(keys);
    EXPECT_TRUE(shows("Finis.") && shows("Village 0"));
}

TEST_P(Layout, OfAnInviteWithTrouble) {
    const std::string address = "[2001:db8:1234:5678:9abc:def0:1234:5678]:7777";
    enter(true, Invitation{.addresses = {address, address, address, address},
                           .fingerprint = std::string(32, 'f'),
                           .hub = HubStatus{"7K3M-Q9TD-X2AB@" + address, false, longFailure()},
                           .router = RouterReport{.text = longFailure()}});
    inspectAfter("");
    EXPECT_TRUE(shows("Finis.") && shows("Fingerprint"));
}

TEST_P(Layout, OfSavedMatches) {
    for (const char* folder : {"hosted", "solo-0", "solo-1", "solo-2", "solo-3", "solo-4", "solo-5", "solo-6"}) {
        saves.record({.folder = folder, .choice = {.mode = Mode::Survival}, .mapName = "greenvale", .night = 10});
    }
    for (const char* keys : {"Enter", "Right,Enter", "Escape,Escape,Down,Enter"}) inspectAfter(keys);
    EXPECT_TRUE(shows("Continue"));
}

TEST_P(Layout, OfABusyHud) {
    for (int player = 1; player < 16; ++player) match.join("Friend " + std::to_string(player));
    match.standing.forecast = {{{0, 0}, {1900, 0}}, {KindId{1}, KindId{2}}};
    match.place("stalker", {100, 0});
    enter();
    match.events.chat.assign(
        9, {PlayerId{1}, "Friend 1", "They are through the north wall, and there are brutes with them"});
    match.events.announcements = {{Announcement::Topic::Dawn, "Dawn. Night 1 is over"}};
    for (const char* keys : {"", "B", "B,Enter", "Escape,F3", "B", "2", "3", "4", "5"}) inspectAfter(keys);
    match.own->downUntil = Tick{600};
    match.events.chat.assign(9, {PlayerId{1}, "Friend 1", "Hold on, I am coming to get you up, and bringing friends"});
    inspectAfter("");
}

TEST_P(Layout, OfAVillageWithEverythingGoingOn) {
    match.settle();
    for (int player = 1; player < 8; ++player) match.join("Friend " + std::to_string(player));
    Standing& standing = match.standing;
    standing.wood = standing.stone = 2500;
    standing.bell = true;
    standing.forecast = {
        {{0, 0}, {1900, 1900}}, std::vector(8, KindId{1}), std::vector(8, 1080), "A raid on the woods"};
    match.belief = {{60, 1, {80}}, {match.focus()}};
    match.greeting.overlayAllowed = true;
    enter();
    for (const Errand::Type type : {Errand::Type::BurnLair, Errand::Type::Rescue, Errand::Type::Relic}) {
        standing.errand = {.type = type};
        inspectAfter("");
    }
    for (const char* keys : {"V", "V,M", "M,I"}) inspectAfter(keys);
    for (int tool = 0; tool < 17; ++tool) inspectAfter(tool == 0 ? "I,B" : "Q");
    match.events.announcements = {
        {Announcement::Topic::Learned, "A scout got away: they know of the north-west towers"}};
    inspectAfter("B");
    wait(10);
    match.own->abilities.pinned = true;
    inspectAfter("");
}

TEST_P(Layout, OfEveryTowersImprovements) {
    match.standing.wood = match.standing.stone = 500;
    profile.preferences.hints = false;
    enter();
    for (const char* tower : {"tower", "ballista_tower", "catapult", "frost_tower"}) {
        match.structures.clear();
        match.raise(tower, {0, 1});
        inspectAfter("5");
        EXPECT_TRUE(shows("Other choice"));
    }
}

TEST_P(Layout, OfABannerBetweenTheTeamAndTheRewards) {
    for (int player = 1; player < 16; ++player) match.join("Friend " + std::to_string(player));
    match.place("warlord", {100, 0});
    match.units.back().flags = static_cast<std::uint8_t>(UnitFlag::Boss);
    enter();
    match.events.announcements = {{Announcement::Topic::Boss, "The warlord comes from the north-west"}};
    inspectAfter("");
    EXPECT_TRUE(shows("The warlord") && shows("New in the bestiary"));
    warning = "The connection is lost. Getting back in.";
    inspectAfter("");
}

TEST_P(Layout, OfKeysWithLongNames) {
    profile.preferences.bindings.bind(Action::Strike, 0, "Middle Click"_key);
    profile.preferences.bindings.bind(Action::Shoot, 0, "Right Click"_key);
    enter();
    inspectAfter("");
}

TEST_P(Layout, OfASpectatorAndOfAReplay) {
    match.own.reset();
    for (const bool live : {true, false}) {
        enter(live);
        if (!live) screen->playback = Playback{.position = 700, .length = 1200};
        match.events.chat.assign(5, {PlayerId{1}, "Bram", std::string(80, 'x')});
        inspectAfter("");
    }
}

TEST_P(Layout, OfAMatchsPages) {
    for (const char* name : {"Bram", "Cora"}) match.join(name);
    enter(true, Invitation{{"192.168.100.200:7777"}, 7777, std::string(32, 'f')});
    for (const char* keys : {"Escape", "Down,Enter", "Escape,Escape,Tab", "Tab,M"}) inspectAfter(keys);
    match.standing.phase = Phase::Over;
    match.standing.outcome = Outcome::Won;
    inspectAfter("M");
    EXPECT_EQ(title(), "Victory");
}

TEST_P(Layout, OfTheCampaignTheDayAndTheMutators) {
    for (const char* keys :
         {"Enter,Right,Enter", "Escape,Escape,Right,Down,Enter", "Right,Enter", "Escape,Escape,Up,Enter"})
        inspectAfter(keys);
    for (const CampaignStage& stage : context.campaign.stages) {
        inspectAfter("Enter");
        EXPECT_EQ(title(), stage.title);
        profile.progress.stages[stage.name] = {Difficulty::Normal, 123456};
        for (const char* keys : {"Right,Right,Enter", "Escape,Escape", "Right"}) inspectAfter(keys);
    }
    inspectAfter("Escape,Left,Enter,Right,Enter");
    EXPECT_EQ(title(), "Mutators");
}

TEST_P(Layout, OfEveryStagesSummary) {
    for (const char* name : {"Bram", "Cora"}) match.join(name).tally = {1, 2, 3, 40000, 5, 6, 7000, 8};
    match.standing.phase = Phase::Over;
    match.standing.outcome = Outcome::Won;
    match.story = {
        .ended = Tick{100'000}, .sampleTicks = 480, .wallsLost = 120, .buildingsLost = 12, .villagersLost = 12};
    match.story.lines = {{.samples = std::vector(209, 50)},
                         {.subject = ChronicleLine::Subject::Monsters, .samples = std::vector(209, 1500)}};
    for (int night = 1; night <= 30; ++night) {
        const Tick dusk = Tick{} + night * 3000;
        match.story.nights.push_back({night, dusk, dusk + 1500});
        match.story.moments.push_back(
            {dusk, ChronicleMoment::Topic::Learned, night, "A scout got away: they know of the north-west towers", 12});
    }
    for (const CampaignStage& stage : context.campaign.stages) {
        match.rules.quests = {{stage.name}};
        enter();
        for (const char* keys : {"", "Page Down", "Page Down"}) inspectAfter(keys);
        EXPECT_TRUE(shows("Most damage"));
    }
}

TEST_P(Layout, OfEveryUpgrade) {
    for (std::size_t upgrade = 0; upgrade < match.rules.upgrades.size(); ++upgrade) {
        match.own->offers.assign(3, static_cast<UpgradeId>(upgrade));
        if (!screen) enter();
        inspectAfter("");
        EXPECT_TRUE(shows(match.rules.upgrades[upgrade].title));
    }
}

TEST_P(Layout, OfTheLobbyAndWhatItLeadsTo) {
    for (int player = 1; player < 16; ++player) match.join("Friend " + std::to_string(player));
    match.giveRoles("warden");
    match.rules.mutators.assign(9, {"rotten_timber", "Rotten timber", "", 1.15F});
    match.gathering = {true, 90, {PlayerId{1}}, PlayerId{0}, std::vector<BallotRow>(12, {"generated:forest"})};
    match.gathering.ballot[0].voters.assign(15, PlayerId{1});
    records = {.players = std::vector<PlayerOnServer>(20, {"aa", "Friend", "120 ms"}),
               .bans = {{"cc", "Eve", 1'900'000'000}},
               .saves = {{7, "greenvale", "survival", 1250, 1'900'000'000}}};
    enter(true, Invitation{.addresses = {"192.168.100.200:7777"}, .hub = HubStatus{"7K3M-Q9TD-X2AB@hub.example.org"}});
    match.events.chat.assign(9, {PlayerId{1}, "Friend 1", "I will take the warden, if nobody else wants the axe"});
    for (const char* keys : {"Escape", "Up", "Right", "Right", "Right"}) inspectAfter(keys);
    click("Map vote");
    for (const char* keys :
         {"", "Escape,Escape", "Down,Down,Enter", "Down,Enter", "Escape,Page Down", "Page Down", "Page Down"}) {
        inspectAfter(keys);
    }
    EXPECT_TRUE(shows("20:50 played"));
}

TEST_P(Layout, OfRolesAndOfEveryCardHeld) {
    match.settle();
    match.standing.errand.emplace();
    for (int player = 1; player < 8; ++player) match.join("Friend " + std::to_string(player));
    match.giveRoles("warden");
    match.rules.mutators.assign(9, {"rotten_timber", "Rotten timber", "", 1.15F});
    match.own->abilities.abilityReadyAt = Tick{900};
    for (std::size_t card = 0; card < match.rules.upgrades.size(); ++card) {
        match.own->upgrades.push_back(static_cast<UpgradeId>(card));
    }
    records.emplace();
    enter(true, Invitation{{"192.168.100.200:7777"}});
    for (const char* keys : {"", "U", "U,Escape", "Escape,Tab", "Tab,J,Page Up"}) inspectAfter(keys);
    EXPECT_EQ(title(), "Journal: Cards");
    for (std::size_t card = 0; card < match.rules.upgrades.size(); ++card) inspectAfter("Down");
    tap("J");
    for (const UpgradeId card : match.own->upgrades) {
        match.own->offers.assign(3, card);
        inspectAfter("");
    }
    inspectAfter("U");
}

TEST_P(Layout, OfEveryPageOfTheJournal) {
    for (const Kind& kind : match.rules.kinds) profile.progress.creaturesMet.insert(kind.name);
    profile.progress.nightsCleared = 10;
    enter();
    inspectAfter("J");
    for (const char* turn : {"Down", "Right", "Down"}) {
        inspectAfter("Down");
        for (std::size_t page = 0; page < match.rules.quests.size(); ++page) inspectAfter(turn);
        inspectAfter("Page Down");
    }
    EXPECT_EQ(title(), "Journal: Maps");
    inspectAfter("Page Down");
    for (std::size_t note = 0; note < fieldNotes().size(); ++note) inspectAfter("Down");
    EXPECT_TRUE(shows("a play."));
}

INSTANTIATE_TEST_SUITE_P(Windows, Layout,
                         testing::Values(Vec2{800, 600}, Vec2{1024, 768}, Vec2{1280, 720}, Vec2{1280, 800},
                                         Vec2{3840, 2160}));

} // namespace
} // namespace stockade::ui
