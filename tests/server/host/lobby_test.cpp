#include "tests/server/host/hosted_server.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Gathering : public testing::Test, public HostedServer {
protected:
    Gathering() { settings.match = {.map = "starter", .mode = Mode::Survival, .seed = 1}; }

    [[nodiscard]] bool begun() const { return match().now() > Tick{}; }
    [[nodiscard]] const std::string& mapName() const { return network.status().map; }
    static LobbyState lobbyOf(const Visitor& visitor) {
        const std::vector<LobbyState> states = visitor.heard<LobbyState>();
        return states.empty() ? LobbyState{} : states.back();
    }
    static std::vector<std::string> ballotOf(const Visitor& visitor) {
        std::vector<std::string> maps;
        for (const BallotRow& row : lobbyOf(visitor).ballot) maps.push_back(row.map);
        return maps;
    }
    static auto toldThat(const std::string& text) {
        return Contains(testing::Field(&Announcement::text, HasSubstr(text)));
    }
    void say(const Visitor& visitor, const ClientMessage& message) {
        visitor.send(message);
        run(500ms);
    }
    /// Matches between rivals that end after two seconds, with a summary of five.
    void rotateBriefMatches() {
        settings.match = {.mode = Mode::Versus, .seed = 1};
        const auto rules = folder.write("brief.toml", "summary_seconds = 5\n[versus]\ntime_limit = 2");
        settings.match.layers = {{.name = pathText(rules)}};
        settings.rotation = {"arena", "stalker", "brute", "ranger"};
    }
};

TEST_F(Gathering, TheMatchWaitsUntilAllAreReadyAndLateOnesDropIn) {
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    join(3, "Wat", true);
    run(2min);
    EXPECT_FALSE(begun());
    EXPECT_EQ(lobbyOf(ada), LobbyState{.open = true});
    say(ada, LobbyReady{});
    say(bob, LobbyReady{});
    EXPECT_THAT(lobbyOf(ada).ready, ElementsAre(ada.seat(), bob.seat()));
    EXPECT_EQ(lobbyOf(ada).secondsLeft, 3);
    run(3s);
    EXPECT_TRUE(begun());
    EXPECT_FALSE(lobbyOf(ada).open);

    const Visitor& late = join(4, "Cy");
    EXPECT_FALSE(lobbyOf(late).open);
    EXPECT_TRUE(match().character(late.seat()).abilities.role);
}

TEST_F(Gathering, OneIdlePlayerHoldsTheRestForHalfAMinute) {
    start();
    const Visitor& ada = join(1, "Ada");
    join(2, "Bob");
    say(ada, LobbyReady{});
    run(20s);
    say(ada, LobbyReady{.ready = false});
    EXPECT_EQ(lobbyOf(ada).secondsLeft, std::nullopt);
    say(ada, LobbyReady{});
    run(29s);
    EXPECT_FALSE(begun());
    run(1s);
    EXPECT_TRUE(begun());
}

TEST_F(Gathering, OneWhoIsReadyAmongManyWaitsLongerAndNotForThoseWhoLeave) {
    start();
    const Visitor& ada = join(1, "Ada");
    Visitor& bob = join(2, "Bob");
    Visitor& cy = join(3, "Cy");
    say(ada, LobbyReady{});
    EXPECT_EQ(lobbyOf(ada).secondsLeft, 90);
    leave(bob);
    leave(cy);
    run(3s);
    EXPECT_TRUE(begun());
}

TEST_F(Gathering, BotsAloneWaitForNothing) {
    start();
    join(1, "Bot").send(LobbyReady{.bot = true});
    run(100ms);
    EXPECT_TRUE(begun());
    EXPECT_FALSE(network.status().paused);
}

TEST_F(Gathering, ASpectatorWatchesTheAlliesAtOnce) {
    settings.match.allies = 1;
    start();
    join(1, "Wat", true);
    EXPECT_TRUE(begun());
}

TEST_F(Gathering, ASettingTurnsItOffAndAResumedMatchHasNone) {
    settings.lobby = false;
    start();
    join(1, "Ada");
    EXPECT_TRUE(begun());
    settings.lobby = true;
    restart();
    const Tick resumed = match().now();
    join(1, "Ada");
    EXPECT_GT(match().now(), resumed);
}

TEST_F(Gathering, RolesAndChatWorkInItAndTheVillageWaits) {
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    const RoleId healer = match().rules().roleNamed("healer").value();
    say(ada, Order{RoleOrder{healer}});
    say(ada, Say{"I heal"});
    say(ada, Order{AbilityOrder{}});
    EXPECT_EQ(bob.heard<RosterChanges>().back().changed.at(0).role, healer);
    EXPECT_EQ(bob.heard<ChatLine>().at(0).text, "I heal");
    EXPECT_THAT(ada.heard<Announcement>(), toldThat("has not begun"));

    command("map greenvale");
    EXPECT_TRUE(lobbyOf(ada).open);
    EXPECT_EQ(match().character(ada.seat()).abilities.role, healer);
}

TEST_F(Gathering, AWindowsHostIsWaitedForAndStartsAtWill) {
    settings.attached = true;
    start();
    const Visitor& early = join(2, "Bob", false, IpAddress::v4(0xC0000207));
    const Visitor& ada = join(1, "Ada");
    say(early, LobbyReady{});
    run(2min);
    EXPECT_EQ(lobbyOf(early).host, ada.seat());
    EXPECT_FALSE(begun());
    EXPECT_EQ(command("start").verdict, Verdict::Done);
    EXPECT_TRUE(begun());
    EXPECT_EQ(command("start").verdict, Verdict::Failed);

    restart();
    const LobbyState continued = lobbyOf(join(1, "Ada"));
    EXPECT_TRUE(continued.open);
    EXPECT_THAT(continued.ballot, IsEmpty()) << "a vote would throw the saved match away";
}

TEST_F(Gathering, TheBallotHoldsWhatTheOperatorLeftOpen) {
    const MatchPlan playing = planMatch({.map = "greenvale"});
    const auto offered = [&](const Settings& chosen) {
        std::string maps;
        for (const BallotRow& row : MapBallot(chosen, playing).rows()) maps += row.map + (row.current ? "* " : " ");
        return maps;
    };
    const std::string lands = "generated:forest generated:river generated:pass generated:marsh ";
    EXPECT_EQ(offered({}), "greenvale* riverford highpass " + lands);
    EXPECT_EQ(offered({.match = {.map = "greenvale"}, .attached = true}), offered({}));
    EXPECT_EQ(offered({.match = {.map = "greenvale"}}), "");
    EXPECT_EQ(offered({.rotation = {"greenvale"}}), "");
    EXPECT_EQ(offered({.match = {.map = "generated:marsh"}}), "");
    EXPECT_EQ(offered({.match = {.map = "Generated"}}), "generated " + lands);
    EXPECT_EQ(offered({.rotation = {"Greenvale", "maps/own.tmx", "generated", "greenvale"}}),
              "greenvale* own generated ");
    EXPECT_EQ(offered({.mapVote = false}), "");
}

TEST_F(Gathering, AMajorityInTheLobbyChangesTheMap) {
    settings.rotation = {"starter", "greenvale"};
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    const Visitor& wat = join(3, "Wat", true);
    say(join(4, "Bot"), LobbyReady{.bot = true});
    say(ada, MapVote{1});
    say(wat, MapVote{1});
    say(bob, MapVote{200});
    EXPECT_EQ(mapName(), "starter");
    EXPECT_THAT(lobbyOf(bob).ballot.at(1).voters, ElementsAre(ada.seat()));
    EXPECT_THAT(wat.heard<Announcement>(), toldThat("no vote"));
    say(bob, MapVote{1});
    EXPECT_EQ(mapName(), "greenvale");
    EXPECT_EQ(lobbyOf(bob).ballot.at(1), (BallotRow{"greenvale", {}, true}));
    EXPECT_FALSE(begun());
}

TEST_F(Gathering, AVoteForALandMakesAMapOfIt) {
    settings.match.map = "generated";
    start();
    say(join(1, "Ada"), MapVote{4});
    EXPECT_EQ(host->guestList().hosted().plan.setup.level->land, "marsh");
    EXPECT_FALSE(begun());
}

TEST_F(Gathering, TheSummarysVoteChoosesTheNextMapAndTheRotationGoesOnFromIt) {
    rotateBriefMatches();
    start();
    const Visitor& ada = join(1, "Ada");
    Visitor& bob = join(2, "Bob");
    say(ada, MapVote{0});
    EXPECT_THAT(ada.heard<Announcement>(), toldThat("no vote for a map now"));
    run(2s);
    ASSERT_THAT(ballotOf(ada), ElementsAre("arena", "stalker", "brute", "ranger"));
    say(ada, MapVote{2});
    say(bob, MapVote{1});
    leave(bob);
    run(4s);
    EXPECT_EQ(mapName(), "brute");
    run(7s);
    EXPECT_EQ(mapName(), "ranger");
}

TEST_F(Gathering, ATieGoesToTheMapThatComesFirstInTurnEvenIfTheHostDoesNotWait) {
    rotateBriefMatches();
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    run(2s);
    say(ada, MapVote{0});
    say(bob, MapVote{3});
    command("map");
    EXPECT_EQ(mapName(), "ranger");
}

TEST_F(Gathering, AnswersAreLimited) {
    start();
    const Visitor& ada = join(1, "Ada");
    for (int answer = 0; answer < 11; ++answer) ada.send(LobbyReady{.ready = answer == 10});
    run(100ms);
    EXPECT_THAT(ada.heard<Announcement>(), toldThat("too often"));
    EXPECT_THAT(lobbyOf(ada).ready, IsEmpty());
}

TEST_F(Gathering, EveryoneHearsWhoDemolishedWhat) {
    settings.lobby = false;
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    const Tile site = tileAt(match().character(ada.seat()).motion.position) + Tile{0, 3};
    say(ada, Order{BuildOrder{match().rules().kindNamed("wall").value(), site}});
    say(ada, Order{DemolishOrder{site}});
    EXPECT_THAT(bob.heard<Announcement>(), toldThat("Ada demolished a wall"));
}

} // namespace
} // namespace stockade
