// Each test is something that ENet does when left to itself, and that the transport must not.
#include "shared/net/enet/enet_filter.hpp"
#include "shared/net/enet/enet_internals.hpp"
#include "shared/net/octets.hpp"
#include "shared/net/secure/connection_gate.hpp"
#include "tests/loopback/loopback.hpp"
#include "tests/support/systems.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr auto fragmentCommand = ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;

/// The start of a datagram with one command, as `client` would send it.
OctetWriter commandFrom(const HandmadeEnd& client, int command, Channel channel, std::uint16_t sequence) {
    const ENetPeer& peer = client.peer();
    OctetWriter out;
    out.number(
        static_cast<std::uint16_t>(peer.outgoingPeerID | peer.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    out.number(static_cast<std::uint8_t>(command)).number(static_cast<std::uint8_t>(channel)).number(sequence);
    return out;
}

Bytes firstFragment(const HandmadeEnd& client, int command, std::uint32_t fragments, std::uint32_t total) {
    OctetWriter out = commandFrom(client, command, Channel::Bulk, 1);
    out.number(std::uint16_t{1}).number(std::uint16_t{1}).number(fragments).number(0U).number(total).number(0U);
    return out.number(std::uint8_t{0}).take();
}

bool serverIsBusy(Loopback& net) {
    const bool busy = net.askByHand().answer->status.busy;
    net.handmade.pop_back();
    return busy;
}

/// Sends ENet's connect from a new port, and never another byte.
void connectAndAbandon(Loopback& net, bool withCookie, IpAddress from = IpAddress::Loopback) {
    HandmadeEnd& stray = net.askByHand(from);
    stray.host.connect({net.server->address()}, stray.answer->cookie + (withCookie ? 0 : 1));
    stray.host.flush();
    // Its socket stays open: ENet would take a later connect from the same port for a copy of this one.
    net.silenced.splice(net.silenced.end(), net.handmade, std::prev(net.handmade.end()));
}

TEST(EnetTraps, TheLargestUnreliableMessageIsOneDatagramThatIsNeverSentAgain) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    const std::size_t budget = net.server->payloadBudget(net.lastPeer());
    EXPECT_EQ(budget, maxUnreliableBytes);
    EXPECT_THROW(net.server->send(net.lastPeer(), Channel::Unreliable, Bytes(budget + 1)), std::length_error);

    int large = 0;
    relay.fate = [&](Relay::Way, Bytes& datagram) {
        return std::vector<Duration>(datagram.size() > budget && ++large == 1 ? 0 : 1);
    };
    net.server->send(net.lastPeer(), Channel::Unreliable, Bytes(budget, 1));
    net.server->send(net.lastPeer(), Channel::Unreliable, Bytes(budget, 2));
    ASSERT_TRUE(net.until([&, end = net.now() + 800ms] { return net.now() > end && !client.received.empty(); }));
    EXPECT_EQ(large, 2);
    EXPECT_EQ(client.received.size(), 1);
    for (const Bytes& datagram : relay.down) EXPECT_LE(datagram.size(), maxDatagramBytes);
}

TEST(EnetTraps, AClientMayLowerTheMtuButNotRaiseIt) {
    Loopback net;
    const HandmadeEnd& narrow = net.joinByHand(576);
    EXPECT_TRUE(net.until([&] { return net.server->payloadBudget(net.lastPeer()) == 530; }));
    net.server->send(net.lastPeer(), Channel::Control, Bytes(maxMessageBytes));
    ASSERT_TRUE(net.until([&] { return narrow.payloads.size() == 3; }));

    const HandmadeEnd& wide = net.joinByHand(4096);
    EXPECT_TRUE(net.until([&] { return net.server->payloadBudget(net.lastPeer()) == maxUnreliableBytes; }));
    const std::uint64_t before = wide.host.traffic().datagramsIn;
    net.server->send(net.lastPeer(), Channel::Bulk, Bytes(10 * maxDatagramBytes));
    ASSERT_TRUE(net.until([&] { return wide.payloads.size() == 3; }));
    EXPECT_GT(wide.host.traffic().datagramsIn - before, 10);
}

TEST(EnetTraps, TheThrottleDropsNothingWhenLatencySpikes) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    // The throttle compares each acknowledgement with the best of the last period, so there are many of them.
    Duration delay{};
    relay.fate = [&](Relay::Way, Bytes&) { return std::vector{delay}; };
    for (std::size_t round = 1; round <= 30; ++round) {
        delay = round < 10 ? 0ms : 25ms;
        net.server->send(net.lastPeer(), Channel::Control, {});
        for (int each = 0; each < 9; ++each) net.server->send(net.lastPeer(), Channel::Unreliable, {});
        ASSERT_TRUE(net.until([&] { return client.received.size() == 10 * round; }));
    }
}

TEST(EnetTraps, ALostReliableMessageHoldsUpNoOtherChannel) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    relay.fate = [](Relay::Way, Bytes& datagram) { return std::vector<Duration>(datagram.size() > 1100 ? 0 : 1); };
    net.server->send(net.lastPeer(), Channel::Bulk, Bytes(maxUnreliableBytes));
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("chat"));
    net.server->send(net.lastPeer(), Channel::Unreliable, bytesOf("snapshot"));
    EXPECT_TRUE(net.until([&] { return client.received.size() == 2; }));
}

// One that had turned reliable would be screened out. Both ENet's counter and the seal's wrap on the way.
TEST(EnetTraps, UnreliableMessagesStayUnreliablePastTheWrapOfTheirCounters) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    const PeerId peer = net.lastPeer();
    for (std::size_t sent = 100; sent <= 70'000; sent += 100) {
        for (int each = 0; each < 100; ++each) net.server->send(peer, Channel::Unreliable, {});
        ASSERT_TRUE(net.until([&] { return client.received.size() == sent; }));
    }
}

TEST(EnetTraps, AConnectWithoutItsCookieHoldsNoSlot) {
    Loopback net;
    for (int each = 0; each < maxPending + 20; ++each) connectAndAbandon(net, false);
    EXPECT_FALSE(serverIsBusy(net));
    EXPECT_TRUE(net.join(net.settings()).connected());
}

TEST(EnetTraps, AbandonedConnectsCrowdOutOnlyTheirOwnAddressAndNotForLong) {
    Loopback net;
    for (int each = 0; each < maxPendingPerAddress; ++each) connectAndAbandon(net, true);
    EXPECT_TRUE(serverIsBusy(net));

    Relay elsewhere;
    elsewhere.back = std::make_unique<PlainSocket>(*parseIpAddress("127.0.0.2"));
    EXPECT_TRUE(net.joinThrough(elsewhere).connected());

    const TestClient& neighbour = net.dial(udpDialer(net.settings()));
    net.skip(3600ms);
    EXPECT_FALSE(serverIsBusy(net));
    EXPECT_TRUE(net.until([&] { return neighbour.connected(); }));
}

TEST(EnetTraps, AbandonedConnectsFromManyAddressesHarmNoPlayer) {
    SKIP_UNDER_WINE("way to send from another loopback address");
    Loopback net;
    net.frozen = Instant{};
    const TestClient& player = net.join(net.settings());
    for (std::uint32_t each = 0; each < maxPending; ++each) {
        ASSERT_FALSE(serverIsBusy(net));
        connectAndAbandon(net, true, IpAddress::v4(0x7F000002 + each % 8));
    }
    EXPECT_TRUE(serverIsBusy(net));
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("unharmed"));
    EXPECT_TRUE(net.until([&] { return !player.received.empty(); }));
    net.skip(3600ms);
    EXPECT_FALSE(serverIsBusy(net));
}

TEST(EnetTraps, AHandshakeThatStallsIsDropped) {
    Loopback net;
    for (int each = 0; each < maxPendingPerAddress; ++each) net.connectByHand();
    EXPECT_TRUE(serverIsBusy(net));
    net.skip(10s);
    EXPECT_FALSE(serverIsBusy(net));
}

TEST(EnetTraps, AFirstFragmentCannotClaimMuchMemory) {
    Loopback net;
    HandmadeEnd& client = net.joinByHand();
    // Had ENet taken any of these, it would wait for the rest, and the channel would deliver nothing more.
    for (const Bytes& claim : {firstFragment(client, fragmentCommand, 2, 30'000'000),
                               firstFragment(client, fragmentCommand, 1'000'000, 100)}) {
        client.host.sendRaw({net.server->address()}, claim);
    }
    client.link->sendMessage(Channel::Bulk, bytesOf("real"));
    EXPECT_TRUE(net.until([&] { return !net.seen<PeerMessage>().empty(); }));
    EXPECT_THROW(client.link->sendMessage(Channel::Bulk, Bytes(maxMessageBytes + 1)), std::length_error);
}

TEST(EnetTraps, CommandsThatWeNeverSendAreScreenedOut) {
    Loopback net;
    const HandmadeEnd& client = net.joinByHand();
    const auto passes = [&](const Bytes& datagram) { return isOrdinaryTraffic(datagram, client.host.peers()); };
    const auto reliable = [&](Channel channel, std::uint16_t sequence) {
        return commandFrom(client, ENET_PROTOCOL_COMMAND_SEND_RELIABLE, channel, sequence)
            .number(std::uint16_t{0})
            .take();
    };
    EXPECT_TRUE(passes(firstFragment(client, fragmentCommand, 2, 100)));
    EXPECT_FALSE(passes(firstFragment(client, ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, 2, 100)));
    EXPECT_TRUE(passes(reliable(Channel::Bulk, maxCommandsAhead)));
    EXPECT_FALSE(passes(reliable(Channel::Bulk, maxCommandsAhead + 1)));
    EXPECT_FALSE(passes(reliable(Channel::Unreliable, 1)));
    EXPECT_FALSE(passes(reliable(Channel{3}, 1)));
}

TEST(EnetTraps, AnUnsealedDisconnectEndsNothing) {
    Loopback net;
    HandmadeEnd& client = net.joinByHand();
    client.host.sendRaw({net.server->address()},
                        commandFrom(client, ENET_PROTOCOL_COMMAND_DISCONNECT, Channel{0xFF}, 0).number(0U).take());
    client.link->sendMessage(Channel::Control, bytesOf("still here"));
    ASSERT_TRUE(net.until([&] { return net.events.size() > 1; }));
    EXPECT_TRUE(net.seen<PeerLeft>().empty());
}

TEST(EnetTraps, OneReceiveDrainsTheSocketPastOddDatagrams) {
    PlainSocket receiver;
    PlainSocket sender;
    sender.host.sendRaw({receiver.host.address()}, Bytes(5000));
    sender.host.sendRaw({receiver.host.address()}, {});
    for (int each = 0; each < 300; ++each) sender.host.sendRaw({receiver.host.address()}, Bytes(1));
    EXPECT_EQ(receiver.receive().size(), 300);
}

TEST(EnetTraps, APeerWhoseAddressChangesIsLostAndRejoinsAsTheSameIdentity) {
    Loopback net;
    Relay relay;
    net.relay = &relay;
    DialSettings settings = net.settings();
    settings.server.port = relay.front.host.address().port;
    const TestClient& before = net.join(settings);
    net.skip(0s);

    relay.back = std::make_unique<PlainSocket>();
    net.skip(silenceLimit);
    EXPECT_EQ(before.link->failure().reason, CloseReason::Lost);
    EXPECT_EQ(net.seen<PeerLeft>().at(0).reason, CloseReason::Lost);

    ASSERT_TRUE(net.join(settings).connected());
    const std::vector<PeerJoined> joins = net.seen<PeerJoined>();
    EXPECT_EQ(joins.at(0).identity, joins.at(1).identity);
    EXPECT_NE(joins.at(0).peer, joins.at(1).peer);
}

TEST(EnetTraps, TheWaitToSendAgainStopsDoubling) {
    Loopback net;
    HandmadeEnd& client = net.joinByHand();
    client.sendUnsealed(Channel::Bulk, Bytes(20));
    client.host.flush();
    auto& command = *static_cast<ENetOutgoingCommand*>(enet_list_back(&client.peer().sentReliableCommands));
    command.roundTripTimeout = 60'000;
    client.peer().nextTimeout = command.sentTime + command.roundTripTimeout;
    client.peer().roundTripTime = client.peer().roundTripTimeVariance = 20;
    limitBackoff(client.peer());
    EXPECT_LE(client.peer().nextTimeout - command.sentTime, 600);
}

TEST(EnetTraps, NoAnswerIsLargerThanItsQuery) {
    Loopback net;
    std::string wide;
    for (int each = 0; each < 200; ++each) wide += "\U0001F3F0";
    net.server->setStatus({.name = wide, .version = wide, .map = wide, .mode = wide});
    PlainSocket asker;
    const Bytes query = encodeQuery(1);
    asker.host.sendRaw({net.server->address()}, ByteView(query).first(query.size() - 1));
    asker.host.sendRaw({net.server->address()}, query);
    net.skip(0s);
    const auto answers = asker.receive();
    ASSERT_EQ(answers.size(), 1);
    EXPECT_LE(answers[0].bytes.size(), query.size());
}

TEST(EnetTraps, APacketThatEnetRefusesIsStillOursToFree) {
    const HandmadeEnd unconnected;
    EnetPacket packet = makePacket(Channel::Control, 10);
    EXPECT_FALSE(sendPacket(unconnected.peer(), Channel::Control, packet));
    EXPECT_NE(packet, nullptr);
}

TEST(EnetTraps, AConnectIsSentAgainAfterTheExpectedRoundTrip) {
    PlainSocket silent;
    HandmadeEnd client;
    setExpectedRoundTrip(client.host.connect({silent.host.address()}, 0), 70ms);
    client.host.flush();
    const auto& connect = *static_cast<ENetOutgoingCommand*>(enet_list_back(&client.peer().sentReliableCommands));
    EXPECT_EQ(connect.roundTripTimeout, 70);
}

TEST(EnetTraps, OnlyAnAcknowledgementShowsThatALinkWorks) {
    Loopback net;
    HandmadeEnd& client = net.joinByHand();
    const std::uint32_t before = lastAcknowledgementTime(client.peer());
    // ENet's clock counts whole milliseconds.
    ASSERT_TRUE(keepTrying([&] { return enet_time_get() != before; }));
    client.link->sendMessage(Channel::Control, bytesOf("anyone there?"));
    client.turn(net.now());
    EXPECT_EQ(lastAcknowledgementTime(client.peer()), before);
    EXPECT_TRUE(net.until([&] { return lastAcknowledgementTime(client.peer()) != before; }));
}

TEST(EnetTraps, AskingForMorePeersThanEnetHasStillListens) {
    Loopback net("", 10'000);
    EXPECT_TRUE(net.join(net.settings()).connected());
}

TEST(EnetTraps, APeerThatCannotBeSentToHoldsUpNoOther) {
    PlainSocket reachable;
    EnetHost host(2, [](const Route&, ByteView) { return true; });
    host.connect({{IpAddress::Loopback, 0}}, 0); // The kernel refuses port 0.
    host.connect({reachable.host.address()}, 0);
    host.flush();
    EXPECT_EQ(reachable.receive().size(), 1);
}

// To ENet's own clock, enet_time_set is the same as a step of the system's.
TEST(EnetTraps, AStepOfTheWallClockDropsNobody) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    std::size_t sent = 0;
    for (const int stepMs : {60'000, -60'000, 0}) {
        net.server->send(net.lastPeer(), Channel::Control, bytesOf("not yet acknowledged"));
        net.server->flush(net.now());
        ++sent;
        const enet_uint32 before = enet_time_get();
        enet_time_set(before + stepMs);
        EXPECT_LT(enet_time_get() - before, 30'000U);
        ASSERT_TRUE(net.until([&] { return client.received.size() == sent || client.closed(); }));
    }
    EXPECT_TRUE(client.connected());
    EXPECT_TRUE(net.seen<PeerLeft>().empty());
}

} // namespace
} // namespace stockade
