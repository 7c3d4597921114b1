#include "tests/e2e/harness/test_hub.hpp"
#include "tests/e2e/lab_fixture.hpp"

#include <csignal>

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Invites : public LabTest {
protected:
    void startHub(Families families = Families::Both) { hub.emplace(*(hubHost = &lab->addPublicHost(families))); }

    void host(const LabHost& machine) {
        server.emplace(machine, Arguments{"--map=arena", "--hub", hub->address()});
        invite = inviteOf(*server);
    }

    void join(const LabHost& machine) {
        bot.emplace(botCommand(machine, invite));
        ASSERT_TRUE(playersBecome(*server, 1));
        awaitPlay();
    }

    /// Waits for a second of the match. It stands still if the only player has gone.
    void awaitPlay() {
        const int tick = statusOf(*server)["tick"];
        ASSERT_TRUE(eventually([&] { return statusOf(*server)["tick"] > tick + 60; }));
    }

    /// Plays on, and then has the bot leave, which the server hears only if the connection still works.
    void expectToStayConnected(bool relayed) {
        awaitPlay();
        awaitPlay();
        bot->stop();
        const Json seen = Json::parse(bot->output());
        EXPECT_EQ(seen["relayed"], relayed ? 1 : 0);
        EXPECT_EQ(seen["rejoins"], 0);
        EXPECT_THAT(server->waitForLine("left"), HasSubstr("reason=left"));
    }

    const LabHost* hubHost = nullptr;
    std::optional<TestHub> hub;
    std::optional<TestServer> server;
    std::string invite;
    std::optional<Program> bot;
};

TEST_F(Invites, ConnectDirectlyThroughTwoOrdinaryRoutersAndOutliveTheHub) {
    startHub();
    host(lab->addHome().host);
    const Home guest = lab->addHome();
    join(guest.host);
    hub->signal(SIGKILL);
    EXPECT_THAT(playerAddresses(*server, 1), ElementsAre(guest.router.v4));
    expectToStayConnected(false);
}

TEST_F(Invites, ConnectByRelayThroughTwoSymmetricRoutersAndResumeWhenTheHubReturns) {
    startHub();
    host(lab->addHome(Nat::Symmetric).host);
    const Home guest = lab->addHome(Nat::Symmetric);
    EXPECT_EQ(Json::parse(askStatus(guest.host, invite).output)["map"], "arena");
    join(guest.host);
    EXPECT_THAT(playerAddresses(*server, 1), ElementsAre(guest.router.v4));
    hub.emplace(*hubHost);
    expectToStayConnected(true);

    EXPECT_EQ(server->admin({"ban", guest.router.v4}).status, 0);
    EXPECT_THAT(runToEnd(botCommand(guest.host, invite)).errors, HasSubstr("banned"));
}

TEST_F(Invites, StartOnTheRelayAndMoveToADirectRouteThatOpensLater) {
    startHub();
    const Home home = lab->addHome();
    host(home.host);
    const Home guest = lab->addHome();
    guest.router.shell("ip route add blackhole " + home.router.v4);
    join(guest.host);
    guest.router.shell("ip route del blackhole " + home.router.v4);
    awaitPlay();
    expectToStayConnected(false);
}

TEST_F(Invites, FallBackToTheRelayWhenTheDirectRouteDiesInOneDirection) {
    startHub();
    const Home home = lab->addHome();
    host(home.host);
    const Home guest = lab->addHome();
    join(guest.host);
    guest.router.shell("ip route add blackhole " + home.router.v4);
    expectToStayConnected(true);
}

TEST_F(Invites, FollowAFriendWhoseRouterGetsANewAddress) {
    startHub();
    host(lab->addHome().host);
    const Home guest = lab->addHome();
    join(guest.host);
    guest.router.shell("ip address del " + guest.router.v4 + "/24 dev wan; ip address add 198.51.100.99/24 dev wan");
    EXPECT_THAT(server->waitForLine("moved"), HasSubstr("198.51.100.99"));
    expectToStayConnected(false);
}

TEST_F(Invites, TakeTheLanBetweenNeighbours) {
    startHub();
    const Home home = lab->addHome(Nat::Symmetric);
    host(home.host);
    const LabHost& neighbour = lab->addNeighbour(home);
    join(neighbour);
    EXPECT_THAT(playerAddresses(*server, 1), ElementsAre(neighbour.v4));
    expectToStayConnected(false);
}

TEST_F(Invites, JoinAFriendWithIpv6AloneToAHostWithIpv4Alone) {
    startHub();
    host(lab->addHome().host);
    invite = invite.substr(0, invite.find('@')) + "@[" + hubHost->v6 + "]";
    const LabHost& guest = lab->addPublicHost(Families::V6);
    join(guest);
    EXPECT_THAT(playerAddresses(*server, 1), ElementsAre(guest.v6));
    expectToStayConnected(true);
}

TEST(Hub, ListsPublicServersWhoseInvitesSurviveARestart) {
    TestHub hub;
    const ScratchFolder folder;
    const Arguments flags{"--map=arena", "--hub",        hub.address(), "--public",
                          "--name=Mill", "--password=x", "--data-dir",  folder.path()};
    std::optional<TestServer> listed(flags);
    TestServer unlisted({"--map=arena"}, {{"STOCKADE_HUB", hub.address()}});
    const std::string invite = inviteOf(*listed);
    EXPECT_NE(inviteOf(unlisted), invite);
    EXPECT_EQ(adminJson(*listed, {"invite"})["invite"], invite);
    const auto list = [&] { return Json::parse(runServer({"servers", hub.address(), "--json"}).output)["servers"]; };
    const Json expected{{"name", "Mill"},         {"map", "arena"},    {"mode", statusOf(*listed)["mode"]},
                        {"players", 0},           {"max_players", 16}, {"night", 0},
                        {"needs_password", true}, {"invite", invite}};
    EXPECT_EQ(list(), Json::array({expected}));

    EXPECT_EQ(listed->stop(), 0);
    EXPECT_EQ(list(), Json::array());
    const Finished gone = runServer({"status", invite});
    EXPECT_EQ(gone.status, 1);
    EXPECT_THAT(gone.errors, HasSubstr("no server with that code"));
    EXPECT_EQ(inviteOf(listed.emplace(flags)), invite);
    EXPECT_EQ(hub.stop(), 0);
}

TEST(Hub, APublicServerNeedsOne) {
    const Finished finished = runServer({"--public"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors, HasSubstr("--hub"));
}

} // namespace
} // namespace stockade
