#include "tests/client/ui/ui_harness.hpp"

#include <gmock/gmock.h>

namespace stockade::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

class WithFriends : public testing::Test, public UiHarness {
protected:
    WithFriends() {
        match.join("Bram");
        match.giveRoles("warden");
    }

    void gather() {
        match.gathering = {.open = true, .ballot = ballot};
        enter();
    }
    void host() {
        records = {.players = {{"aa", "Ada"}, {"bb", "Bram", "32 ms"}},
                   .bans = {{"cc", "Eve"}, {"192.0.2.7"}},
                   .saves = {{7, "/maps/own.tmx", "survival", 125}}};
        enter(true, Invitation{{"192.168.1.20:7777"}, 7777, "abcd"});
    }
    template <class Message>
    [[nodiscard]] Message last() const {
        return std::get<Message>(sent.at(sent.size() - 1));
    }

    std::vector<BallotRow> ballot{{"greenvale", {}, true}, {"riverford", {PlayerId{1}}}, {"generated:marsh"}};
};

TEST_F(WithFriends, TheLobbyShowsTheMatchAndEndsWhenItBegins) {
    match.rules.mutators = {{"swift", "Swift", "", 1.25F}};
    gather();
    EXPECT_EQ(title(), "Lobby");
    for (const char* text :
         {"Greenvale", "Bram", "Swift", "×1.25", "7K3M-Q9TD-X2AB", "0 of 2", "Riverford has 1 vote"}) {
        EXPECT_TRUE(shows(text)) << text;
    }
    match.gathering.ready = {PlayerId{1}};
    match.gathering.secondsLeft = 30;
    match.events.chat = {{PlayerId{1}, "Bram", "Come on"}};
    wait(0);
    EXPECT_TRUE(shows("1 of 2") && shows("0:30") && shows("Bram: Come on"));
    tap("Escape");
    EXPECT_EQ(title(), "Match menu");
    tap("Escape");
    match.gathering = {};
    wait(0);
    EXPECT_EQ(title(), "Playing");
    wait(0);
    EXPECT_FALSE(shows("Your role")) << "it was offered in the lobby";
}

TEST_F(WithFriends, TheLobbyWorksByKeyboard) {
    gather();
    tap("Enter");
    EXPECT_TRUE(last<LobbyReady>().ready);
    match.gathering.ready = {PlayerId{0}};
    tap("Enter");
    EXPECT_FALSE(last<LobbyReady>().ready);
    tap("Up,Right");
    EXPECT_TRUE(shows("Hunter's mark") && shows("Longbow"));
    tap("Enter,Up");
    EXPECT_EQ(orders<RoleOrder>().at(0).role, match.rules.roleNamed("hunter"));
    type("Hello");
    tap("Enter");
    EXPECT_EQ(last<Say>().text, "Hello");
    EXPECT_FALSE(shows("Hello"));
}

TEST_F(WithFriends, TheLobbyWorksByMouse) {
    gather();
    click("Healer");
    EXPECT_EQ(orders<RoleOrder>().at(0).role, match.rules.roleNamed("healer"));
    click("Copy invite");
    EXPECT_EQ(clipboard(), "7K3M-Q9TD-X2AB@hub.example");
    click("Map vote");
    click("A new marsh map");
    EXPECT_EQ(last<MapVote>().row, 2);
    click("Ready");
    EXPECT_TRUE(last<LobbyReady>().ready);
}

TEST_F(WithFriends, TheLobbyWorksByGamepad) {
    gather();
    match.gathering.ballot[0].voters = {PlayerId{0}};
    tap("Pad Right,Pad A,Pad A");
    EXPECT_EQ(last<MapVote>().row, std::nullopt) << "the vote is taken back";
    tap("Pad B,Pad Up,Pad A");
    EXPECT_EQ(orders<RoleOrder>().size(), 1U);
    tap("Pad Up,Pad A,Pad A,Pad Start");
    EXPECT_EQ(last<Say>().text.size(), 1U);
}

TEST_F(WithFriends, ASpectatorInTheLobbyHasNoSay) {
    match.own.reset();
    gather();
    EXPECT_EQ(title(), "Lobby");
    EXPECT_FALSE(shows("Ready") || shows("Map vote") || shows("Warden"));
}

TEST_F(WithFriends, TheSummaryLeadsToTheBallotByKeyPadAndMouse) {
    match.standing.phase = Phase::Over;
    match.standing.outcome = Outcome::Lost;
    match.gathering.ballot = ballot;
    enter();
    const std::string summary = title();
    for (const char* keys : {"M,Down,Enter", "Pad Back,Pad Down,Pad A"}) {
        sent.clear();
        tap(keys);
        EXPECT_EQ(last<MapVote>().row, 1);
        EXPECT_EQ(title(), summary);
    }
    click("Vote for the next map");
    EXPECT_EQ(title(), "Vote for the next map");
    match.gathering = {};
    wait(0);
    EXPECT_EQ(title(), summary);
}

TEST_F(WithFriends, OnlyTheHostHasControls) {
    gather();
    EXPECT_FALSE(shows("Start now"));
    match.gathering = {};
    wait(0);
    tap("Escape");
    EXPECT_FALSE(shows("Host's controls") || shows("Pause for everyone"));
}

TEST_F(WithFriends, TheHostStartsPausesAndResumes) {
    match.gathering.open = true;
    host();
    tap("Enter");
    match.gathering = {};
    wait(0);
    tap("Escape,Down,Down,Enter");
    records->paused = true;
    wait(0);
    click("Resume for everyone");
    EXPECT_THAT(commands, ElementsAre("start", "pause", "resume"));
    EXPECT_EQ(title(), "Playing");
}

TEST_F(WithFriends, TheHostKicksBansAndLiftsABanByGamepad) {
    host();
    tap("Pad Start,Pad Down,Pad Down,Pad Down,Pad A");
    EXPECT_THAT(commands, ElementsAre("players"));
    EXPECT_FALSE(shows("Ada"));
    tap("Pad Down,Pad A,Pad A");
    EXPECT_THAT(commands, Not(Contains(testing::HasSubstr("bb")))) << "the safe answer has the focus";
    tap("Pad A,Pad Left,Pad A,Pad A,Pad Left,Pad Left,Pad A,Pad A,Pad Left,Pad Left,Pad Left,Pad A");
    tap("Pad RB,Pad Down,Pad A,Pad A,Pad Down,Pad A,Pad A");
    for (const char* command : {"ban bb", "ban bb 1d", "kick bb", "bans", "unban cc", "unban address:192.0.2.7"}) {
        EXPECT_THAT(commands, Contains(command));
    }
    records->failure = "nobody here is called bb";
    ++records->failures;
    wait(0);
    EXPECT_TRUE(shows("Nobody here is called bb."));
}

TEST_F(WithFriends, TheHostChangesTheMapAndContinuesASaveByMouse) {
    host();
    const auto open = [this](std::string_view tab) {
        tap("Escape");
        click("Host's controls");
        click(tab);
    };
    maps.push_back({"generated river", "generated:river", Mode::Survival, true});
    open("Map");
    EXPECT_FALSE(shows("Arena")) << "it has no village";
    click("Generated river");
    EXPECT_EQ(commands.back(), "map generated:river survival");
    EXPECT_EQ(title(), "Playing");

    match.now = Tick{600};
    records->paused = true;
    open("Saved matches");
    EXPECT_TRUE(shows("2:05 played"));
    click("Own");
    commands.clear();
    click("Change it");
    EXPECT_THAT(commands, ElementsAre("restore 7"));
    match.events.newMatch = true;
    wait(0);
    EXPECT_EQ(commands.back(), "resume");
    EXPECT_EQ(title(), "Playing");
}

TEST_F(WithFriends, ARunOfDemolitionsTakesOneLine) {
    enter();
    for (int wall = 0; wall < 12; ++wall) {
        match.events.announcements = {{Announcement::Topic::Demolished, "Bram demolished a wall"},
                                      {Announcement::Topic::Demolished, "Bram demolished a gate"}};
        wait(0.3F);
    }
    const auto tells = [](const RecordingCanvas::Line& line) { return line.text.starts_with("Bram demolished"); };
    EXPECT_EQ(std::ranges::count_if(canvas.lines, tells), 2);
    EXPECT_TRUE(shows("a wall ×12"));
}

TEST_F(WithFriends, OneWhoDropsInIsOfferedARoleEvenByNight) {
    match.standing.phase = Phase::Night;
    enter();
    EXPECT_EQ(title(), "Playing");
    click("Your role: Warden");
    EXPECT_TRUE(shows("Stand fast") && shows("Thorns") && shows("Bram"));
    click("Builder");
    EXPECT_EQ(orders<RoleOrder>().at(0).role, match.rules.roleNamed("builder"));
    match.giveRoles("builder");
    tap("U");
    EXPECT_EQ(title(), "Playing") << "one who has chosen waits for the day";
    match.standing.phase = Phase::Day;
    tap("Pad LB,Pad Right,Pad A");
    EXPECT_EQ(orders<RoleOrder>().at(1).role, match.rules.roleNamed("healer"));
    tap("Escape,Down,Enter");
    EXPECT_EQ(title(), "Choose a role");
}

TEST_F(WithFriends, TheOfferOfARoleLapsesAndIsNotMadeToOneWhoReturns) {
    enter();
    wait(26);
    wait(0);
    EXPECT_FALSE(shows("Your role"));
    match.greeting.returning = true;
    enter();
    EXPECT_FALSE(shows("Your role"));
}

TEST_F(WithFriends, RolesBeyondFourAreReachedSideways) {
    match.rules.roles.push_back({.name = "bard", .title = "Bard"});
    enter();
    tap("U");
    EXPECT_FALSE(shows("Bard"));
    tap("Right,Right,Right,Right");
    click("Bard");
    EXPECT_EQ(orders<RoleOrder>().at(0).role, RoleId{4});
}

TEST_F(WithFriends, TheAbilityHasAKeyAButtonASlotAndACountdown) {
    enter();
    tap("X,Pad RB");
    click("Ability");
    EXPECT_EQ(orders<AbilityOrder>().size(), 3U);
    tap("Pad Y,Pad RB");
    EXPECT_EQ(orders<AbilityOrder>().size(), 3U) << "while building, that button takes the next building";
    match.own->abilities.abilityReadyAt = Tick{17 * ticksPerSecond};
    tap("Pad B");
    EXPECT_TRUE(shows("17"));
}

TEST_F(WithFriends, TheAbilityIsTaughtInTheFirstFightByNight) {
    profile.progress.lessons = {"move", "strike", "shoot", "dash", "goal", "build", "chop", "ready"};
    match.place("swarmling", {100, 0}).state = State::Chase;
    enter();
    wait(5);
    EXPECT_FALSE(shows("Stand fast"));
    match.standing.phase = Phase::Night;
    wait(5);
    EXPECT_TRUE(shows("Stand fast"));
    match.own->abilities.abilityReadyAt = Tick{1800};
    wait(0);
    EXPECT_THAT(profile.progress.lessons, Contains("ability"));
}

TEST_F(WithFriends, RolesAndMutatorsShowInTheMatch) {
    match.rules.mutators = {{"swift", "Swift", "", 1.25F}, {"teeming", "Teeming", "", 1.2F}};
    enter();
    EXPECT_TRUE(shows("Swift, Teeming") && shows("×1.5"));
    EXPECT_THAT(canvas.sprites, Contains("icon.role_hunter"));
    tap("Tab");
    EXPECT_THAT(canvas.sprites, Contains("icon.role_hunter"));
    EXPECT_TRUE(shows("Thorns")) << "of the kit";
}

TEST_F(WithFriends, ACardNamesItsPartnersAndIsLitByOneThatIsHeld) {
    const auto named = [&](const char* name) { return match.rules.upgradeNamed(name).value(); };
    match.rules.upgrades[rowOf(named("might"))].partners = {named("regeneration"), named("spear")};
    match.own->offers = {named("might")};
    match.own->upgrades = {named("spear")};
    enter();
    EXPECT_TRUE(shows("Combines with Troll")) << "the spear is no longer in hand";
    match.giveRoles("healer");
    wait(0);
    EXPECT_TRUE(shows("Combines with your"));
    EXPECT_FALSE(shows("Spear"));
    EXPECT_THAT(orders<PickOrder>(), IsEmpty());
}

} // namespace
} // namespace stockade::ui
