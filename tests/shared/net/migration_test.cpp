#include "shared/net/paths/migration.hpp"
#include "tests/loopback/loopback.hpp"
#include "tests/support/systems.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

const Bytes input(20, 1);

TEST(Migration, AClientWithANewAddressKeepsItsConnection) {
    SKIP_UNDER_WINE("way to send from another loopback address");
    Loopback net;
    Relay relay;
    TestClient& client = net.joinThrough(relay);
    relay.back = std::make_unique<PlainSocket>(IpAddress::v4(0x7F000009));
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("sent to the old address"));
    client.link->send(Channel::Unreliable, input);
    ASSERT_TRUE(net.until([&] { return !client.received.empty(); }));
    ASSERT_THAT(net.seen<PeerMoved>(), SizeIs(1));
    EXPECT_EQ(net.seen<PeerMoved>()[0].address, relay.back->host.address());
    EXPECT_THAT(net.seen<PeerJoined>(), SizeIs(1));
}

TEST(Migration, CopiesOfAClientsDatagramsMoveNothingAndDrawLittle) {
    Loopback net;
    Relay relay;
    TestClient& client = net.joinThrough(relay);
    relay.back = std::make_unique<PlainSocket>();
    client.link->send(Channel::Unreliable, input);
    ASSERT_TRUE(net.until([&] { return !net.seen<PeerMoved>().empty(); }));

    PlainSocket copier;
    std::size_t copied = 0;
    for (const Bytes& datagram : std::vector(relay.up)) {
        copier.host.sendRaw({net.server->address()}, datagram);
        copied += datagram.size();
    }
    net.skip(100ms);
    std::size_t drawn = 0;
    for (const PlainSocket::Datagram& datagram : copier.receive()) drawn += datagram.bytes.size();
    EXPECT_LT(drawn, copied);
    EXPECT_THAT(net.seen<PeerMoved>(), SizeIs(1));
}

TEST(Migration, AResponseCountsOnlyIfItIsTheNewestAndComesByTheChallengedRoute) {
    const Route own{{IpAddress::Loopback, 1}};
    const Route victim{{IpAddress::Loopback, 2}};
    const Instant now{1h};
    RouteValidator validator;
    const path::Response response{validator.challengePing(own, now).value().cookie};
    EXPECT_TRUE(validator.proves({response, true}, own, now));
    EXPECT_FALSE(validator.proves({response, false}, own, now));
    EXPECT_FALSE(validator.proves({response, true}, victim, now));
    EXPECT_FALSE(validator.proves({response, true}, {.remote = own.remote, .relay = RelayId{1}}, now));
    EXPECT_FALSE(validator.proves({response, true}, own, now + 1min));
    EXPECT_FALSE(validator.challengeStray(victim, 12, now)) << "over three times what came";
}

TEST(Migration, FramesOpenOnceAndKnowWhetherTheyWereOvertaken) {
    PathCipher client({.keys = {{1}, {2}}});
    PathCipher server({.keys = {{2}, {1}}});
    const Bytes first = client.seal(path::Ping{});
    Bytes second = client.seal(path::SizeProbe{1000});
    EXPECT_THAT(first, SizeIs(path::challengeBytes));
    EXPECT_THAT(second, SizeIs(1000));
    EXPECT_FALSE(client.open(first)) << "reflected";
    EXPECT_TRUE(server.open(second).value().newest);
    EXPECT_FALSE(server.open(first).value().newest);
    EXPECT_FALSE(server.open(first)) << "replayed";
}

class Selecting : public testing::Test {
protected:
    void SetUp() override {
        for (const Route& route : {direct, relay}) finder.add(route);
    }

    const Route direct{{IpAddress::Loopback, 1}};
    const Route relay{.remote = {IpAddress::Loopback, 2}, .relay = RelayId{1}};
    const Instant start{1h};
    RouteFinder finder{{"127.0.0.1"}, [](const Route&, ByteView) {}};
};

TEST_F(Selecting, ARelayGivesWayToADirectRouteAndIsQuestionedEverLessOften) {
    RouteSelector selector(relay, start);
    int searches = 0;
    Instant now = start;
    for (; now < start + 1min; now += 10ms) {
        selector.noteHeard(relay, now);
        searches += selector.searchDue(now) ? 1 : 0;
    }
    EXPECT_THAT(searches, testing::AllOf(testing::Gt(10), testing::Lt(20)));
    EXPECT_THAT(selector.routesToPing(finder, now), ElementsAre(direct));
    EXPECT_FALSE(selector.choose({{IpAddress::Loopback, 3}}, finder, now)) << "an address that nobody named";
    EXPECT_TRUE(selector.choose(direct, finder, now));
    EXPECT_FALSE(selector.searchDue(now + 200ms));
    EXPECT_THAT(selector.routesToPing(finder, now), IsEmpty());
}

TEST_F(Selecting, ADirectRouteGivesWayOnlyWhenItIsSilent) {
    RouteSelector selector(direct, start);
    EXPECT_TRUE(selector.searchDue(start + 300ms));
    EXPECT_THAT(selector.routesToPing(finder, start + 300ms), ElementsAre(direct, relay));
    EXPECT_FALSE(selector.choose(relay, finder, start + 300ms));
    EXPECT_TRUE(selector.choose(relay, finder, start + 500ms));
    EXPECT_EQ(selector.current(), relay);
}

} // namespace
} // namespace stockade
