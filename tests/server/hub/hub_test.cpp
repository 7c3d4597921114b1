#include "tests/server/hub_sim/hub_sim.hpp"
#include "tests/support/systems.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Node = HubSim::Node;

const Endpoint hostsHome = endpointAt("203.0.113.1");
const Endpoint friendsHome = endpointAt("203.0.113.2", 50'000);
const Endpoint elsewhere = endpointAt("203.0.113.3", 40'000);
const Bytes payload(100, 7);

std::vector<std::string> directRoutesOf(const Node& client) {
    std::vector<std::string> routes;
    for (const Route& route : client.finder->routes()) {
        if (!route.relayed()) routes.push_back(toString(route.remote));
    }
    return routes;
}

TEST(Hub, IntroducesEachEndToTheOtherAndRelaysBetweenThem) {
    HubSim sim;
    const Node& host = sim.addServer(hostsHome);
    ASSERT_TRUE(host.server->status().registered);
    const Node& guest = sim.addClient(friendsHome, host);
    EXPECT_THAT(directRoutesOf(guest), ElementsAre("203.0.113.1:7777"));
    EXPECT_EQ(guest.inbox.back().from, hostsHome) << "the server's punch";
    EXPECT_EQ(host.server->clientBehind({.remote = sim.hubEndpoint, .relay = guest.relay()}), friendsHome);
    EXPECT_EQ(host.server->clientBehind({.remote = elsewhere, .relay = guest.relay()}), std::nullopt);

    sim.send(guest, payload, guest.relay());
    sim.send(host, Bytes{1, 2}, guest.relay());
    EXPECT_THAT(host.relayed(), ElementsAre(payload));
    EXPECT_THAT(guest.relayed(), ElementsAre(Bytes{1, 2}));
}

TEST(Hub, GivesAServersPrivateAddressOnlyToItsNeighbours) {
    HubSim sim;
    const Node& host = sim.addServer(hostsHome);
    EXPECT_THAT(directRoutesOf(sim.addClient({hostsHome.ip, 1234}, host)),
                ElementsAre("192.168.1.2:7777", "203.0.113.1:7777"));
    const Node& sixHost = sim.addServer(elsewhere, false, endpointAt("2001:db8::5").ip);
    sim.run(1s);
    EXPECT_THAT(directRoutesOf(sim.addClient(friendsHome, sixHost)),
                ElementsAre("203.0.113.3:7777", "[2001:db8::5]:7777", "203.0.113.3:40000"));
}

TEST(Hub, AClientSendsNothingToLoopbackOrAGroupOnAServersWord) {
    for (const char* own : {"127.0.0.1", "::1", "224.0.0.1", "ff02::1", "255.255.255.255"}) {
        HubSim sim;
        const Node& host = sim.addServer(hostsHome, false, endpointAt(own).ip);
        EXPECT_THAT(directRoutesOf(sim.addClient({hostsHome.ip, 1}, host)), ElementsAre("203.0.113.1:7777")) << own;
    }
}

TEST(Hub, KeepsNothingForAnUnprovenAddressAndSendsItLessThanItGot) {
    HubSim sim;
    const Node& host = sim.addServer(hostsHome, true);
    Node& forger = sim.addNode(elsewhere);
    const InviteCode code = inviteCodeOf(host.identity.publicKey());
    const hub::Cookie anothers = sim.cookieOf(sim.addNode(friendsHome));
    const Signature signature = forger.identity.sign(hub::registrationClaim(1, anothers));
    Bytes otherVersion = hub::encode({1, hub::List{}});
    ++otherVersion[6];
    for (const Bytes& whole :
         {hub::encode({1, hub::Find{anothers, code, true}}), hub::encode({1, hub::List{anothers}}),
          hub::encode(
              {1, hub::Register{.cookie = anothers, .key = forger.identity.publicKey(), .signature = signature}}),
          hub::encode({1, hub::Unregister{code}}), hub::encode({1, hub::Retry{}}), otherVersion}) {
        for (std::size_t size = 0; size <= whole.size(); ++size) {
            for (const RelayId relay : {RelayId::None, RelayId{5}}) {
                sim.sentByHub.clear();
                sim.send(forger, ByteView(whole).first(size), relay);
                ASSERT_THAT(sim.sentByHub, SizeIs(testing::Le(1)));
                for (const HubSim::Datagram& reply : sim.sentByHub) {
                    EXPECT_EQ(reply.to, elsewhere);
                    EXPECT_LT(reply.bytes.size(), size + (relay == RelayId::None ? 0 : relayHeaderBytes));
                }
            }
        }
    }
    EXPECT_EQ(sim.hub->figures().servers, 1);
    EXPECT_EQ(sim.hub->figures().relays, 0);
}

TEST(Hub, ACodeCannotBeTakenOrEndedWithoutItsKey) {
    HubSim sim;
    const Node& host = sim.addServer(hostsHome);
    Node& thief = sim.addNode(elsewhere);
    const hub::Cookie cookie = sim.cookieOf(thief);
    const Signature own = thief.identity.sign(hub::registrationClaim(1, cookie));
    const Signature overheard = host.identity.sign(hub::registrationClaim(1, cookie + 1));
    for (const Signature& signature : {own, overheard}) {
        sim.send(thief,
                 hub::encode(
                     {1, hub::Register{.cookie = cookie, .key = host.identity.publicKey(), .signature = signature}}));
    }
    sim.send(thief, hub::encode({1, hub::Unregister{inviteCodeOf(host.identity.publicKey())}}));
    EXPECT_THAT(directRoutesOf(sim.addClient(friendsHome, host)), ElementsAre("203.0.113.1:7777"));
    EXPECT_EQ(sim.hub->figures().malformed, 2);
}

TEST(Hub, RelaysOnlyBetweenTwoEndsThatBothAsked) {
    HubSim sim;
    Node& host = sim.addServer(hostsHome);
    const Node& guest = sim.addClient(friendsHome, host);
    sim.send(sim.addNode(elsewhere), payload, guest.relay());
    EXPECT_THAT(host.relayed(), IsEmpty()) << "a third party knew the relay's id";

    for (int second = 0; second < 11; ++second) {
        sim.run(1s);
        sim.send(host, payload, guest.relay());
    }
    EXPECT_THAT(guest.relayed(), SizeIs(9)) << "the server alone kept it open";

    host.server.reset();
    const Node& unwelcome = sim.addClient({friendsHome.ip, 1}, host);
    sim.send(unwelcome, hub::encode({1, hub::Accept{unwelcome.relay()}}));
    sim.send(unwelcome, payload, unwelcome.relay());
    EXPECT_THAT(host.relayed(), IsEmpty()) << "the server never accepted";
}

TEST(Hub, AServerBelievesOnlyItsHub) {
    HubSim sim;
    Node& host = sim.addServer(hostsHome);
    const hub::Token token = hub::decode(host.inbox.back().bytes)->token;
    const hub::Introduce introduction{RelayId{9}, true, friendsHome};
    const Route relay{.remote = sim.hubEndpoint, .relay = RelayId{9}};
    sim.forge(host, hub::encode({token + 1, introduction}));
    host.server->receive({elsewhere}, hub::encode({token, introduction}), sim.now);
    host.server->receive({.remote = sim.hubEndpoint, .relay = RelayId{1}}, hub::encode({token, introduction}), sim.now);
    EXPECT_EQ(host.server->clientBehind(relay), std::nullopt);
    sim.forge(host, hub::encode({token, introduction}));
    EXPECT_EQ(host.server->clientBehind(relay), friendsHome);
}

TEST(Hub, LimitsServersInAllAndAtOneAddressAndTellsThemWhy) {
    HubSim sim({.servers = 3, .perAddress = 2});
    sim.addServer(endpointAt("2001:db8:1::1"));
    Node& second = sim.addServer(endpointAt("2001:db8:1::2"));
    const Node& third = sim.addServer(endpointAt("2001:db8:1::3"));
    EXPECT_THAT(third.server->status().problem, HasSubstr("no more servers from your address"));
    EXPECT_TRUE(sim.addServer(hostsHome).server->status().registered);
    EXPECT_THAT(sim.addServer(elsewhere).server->status().problem, HasSubstr("no room for another server"));

    second.server->leave();
    second.server.reset();
    sim.run(11s);
    EXPECT_TRUE(third.server->status().registered);
    EXPECT_THAT(third.server->status().problem, IsEmpty());
}

TEST(Hub, LimitsRelaysAndStillIntroducesThoseWhoGetNone) {
    HubSim sim({.relays = 2, .perAddress = 1});
    const Node& host = sim.addServer(hostsHome);
    EXPECT_NE(sim.addClient(friendsHome, host).relay(), RelayId::None);
    EXPECT_EQ(sim.addClient({friendsHome.ip, 1}, host).relay(), RelayId::None);
    EXPECT_NE(sim.addClient(elsewhere, host).relay(), RelayId::None);
    const Node& last = sim.addClient(endpointAt("203.0.113.4"), host);
    EXPECT_THAT(directRoutesOf(last), SizeIs(1));
    EXPECT_THAT(last.finder->timeoutFailure().text,
                HasSubstr("at 203.0.113.1:7777, and the hub has no room for a relay"));
    sim.run(RelayTable::lifetime);
    EXPECT_NE(sim.addClient({friendsHome.ip, 2}, host).relay(), RelayId::None);
}

TEST(Hub, LimitsTheRateOfEachRelayAndOfAll) {
    // What reaches the host in the last of three seconds, in kbit, when each guest sends 2,000.
    const auto carried = [](const HubLimits& limits, std::uint16_t guestCount) {
        HubSim sim(limits);
        Node& host = sim.addServer(hostsHome);
        std::vector<const Node*> guests;
        for (std::uint16_t port = 1; port <= guestCount; ++port)
            guests.push_back(&sim.addClient({friendsHome.ip, port}, host));
        for (int millisecond = 0; millisecond < 3000; millisecond += 4) {
            if (millisecond == 2000) host.inbox.clear();
            sim.now += 4ms;
            for (const Node* guest : guests) sim.send(*guest, Bytes(1000 - relayHeaderBytes), guest->relay());
        }
        return 8 * static_cast<double>(host.relayed().size());
    };
    EXPECT_NEAR(carried({}, 1), 1000, 20);
    EXPECT_NEAR(carried({.kilobits = 1500}, 4), 1500, 20);
}

TEST(Hub, AFloodOfRequestsFromOneAddressCostsNobodyElse) {
    HubSim sim;
    const Node& host = sim.addServer(hostsHome);
    Node& flooder = sim.addNode(elsewhere);
    const Bytes request = hub::encode({1, hub::Find{sim.cookieOf(flooder), InviteCode{1}}});
    flooder.inbox.clear();
    for (int sent = 0; sent < 10'000; ++sent) sim.send(flooder, request);
    EXPECT_THAT(flooder.inbox, SizeIs(1024));
    // Addresses share limits by a random hash, so one guest in 4,096 is unlucky.
    EXPECT_TRUE(sim.addClient(friendsHome, host).finder->hubReport() ||
                sim.addClient(endpointAt("203.0.113.9"), host).finder->hubReport());
}

TEST(Hub, ForgetsASilentServerAndKeepsOneThatRenews) {
    HubSim sim;
    const Node& lasting = sim.addServer(hostsHome);
    Node& crashed = sim.addServer(elsewhere);
    crashed.server.reset();
    sim.run(5min);
    EXPECT_TRUE(sim.addClient(friendsHome, lasting).finder->hubReport());
    EXPECT_THAT(sim.addClient({friendsHome.ip, 1}, crashed).finder->failure()->text,
                HasSubstr("no server with that code"));
}

TEST(Hub, AfterItRestartsServersRegisterAgainAndRelaysResume) {
    HubSim sim;
    const Node& idle = sim.addServer(elsewhere);
    const Node& host = sim.addServer(hostsHome);
    Node& guest = sim.addClient(friendsHome, host);
    sim.run(1s);
    sim.restartHub();
    sim.send(host, payload, guest.relay());
    sim.run(100ms);
    sim.send(guest, payload, guest.relay());
    sim.send(guest, payload, guest.relay());
    EXPECT_THAT(host.relayed(), ElementsAre(payload));
    sim.run(10s);
    EXPECT_TRUE(sim.addClient({friendsHome.ip, 1}, idle).finder->hubReport());
}

TEST(Hub, AHostIsToldOfASilentHubAndOfItsReturn) {
    HubSim sim;
    sim.hub.reset();
    const Node& host = sim.addServer(hostsHome);
    EXPECT_THAT(host.server->status().problem, IsEmpty());
    sim.run(5s);
    EXPECT_THAT(host.server->status().problem, HasSubstr("No answer from the hub 198.51.100.1:7770"));
    sim.run(2min);
    sim.restartHub();
    sim.run(3s);
    EXPECT_TRUE(host.server->status().registered);
}

TEST(Hub, ListsPublicServersAcrossPagesWithCleanTextThatStaysCurrent) {
    HubSim sim;
    sim.addServer(elsewhere, false).status.name = "Private";
    for (std::uint16_t port = 1; port <= 60; ++port) {
        Node& host = sim.addServer({hostsHome.ip, port}, true);
        host.status = {.name = fmt::format("Mill\x1B\n{}", port),
                       .map = "riverford",
                       .players = 3,
                       .night = 4,
                       .needsPassword = true};
    }
    sim.run(2s);
    const Node& reader = sim.addListReader(friendsHome);
    ASSERT_TRUE(reader.list->complete());
    EXPECT_GT(reader.inbox.size(), 3);
    std::set<std::string> names;
    for (const FoundServer& server : reader.list->servers()) {
        const ServerStatus& status = server.status;
        EXPECT_TRUE(server.estimated);
        EXPECT_THAT(status.name, testing::MatchesRegex(onWindows ? R"(Mill \d+)" : "Mill [0-9]+"));
        EXPECT_EQ(std::tie(status.map, status.players, status.night, status.needsPassword),
                  std::tuple("riverford", 3, 4, true));
        EXPECT_EQ(hubOf(server.address), sim.hubAddress);
        names.insert(status.name);
    }
    EXPECT_THAT(names, SizeIs(60));
}

TEST(Hub, OfAnotherVersionIsReportedAsThat) {
    HubSim sim;
    const Node& host = sim.addServer(hostsHome);
    Bytes reply = host.inbox.back().bytes;
    ++reply[6];
    sim.forge(host, reply);
    EXPECT_THAT(host.server->status().problem, HasSubstr("another version"));
}

} // namespace
} // namespace stockade
