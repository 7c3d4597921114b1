#include "shared/math/random.hpp"
#include "tests/loopback/loopback.hpp"

#include <gmock/gmock.h>

#include <future>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Messages, ReliableOnesArriveOnceAndInOrderOverABadLink) {
    Loopback net;
    Relay relay;
    Random dice(3);
    relay.fate = [&](Relay::Way, Bytes&) {
        std::vector<Duration> copies(dice.chance(0.15F) ? 0 : 1 + dice.below(2));
        for (Duration& delay : copies) delay = dice.below(10) * 1ms;
        return copies;
    };
    const TestClient& client = net.joinThrough(relay);
    std::map<Channel, std::vector<Bytes>> sent;
    for (int each = 0; each < 60; ++each) {
        const Channel channel = dice.chance(0.5F) ? Channel::Control : Channel::Bulk;
        const std::size_t size = each % 20 == 0 ? maxMessageBytes : dice.below(3) * dice.below(900);
        net.server->send(net.lastPeer(), channel, sent[channel].emplace_back(size, each));
        client.link->send(channel, sent[channel].back());
    }
    ASSERT_TRUE(net.until([&] { return client.received.size() == 60 && net.events.size() == 61; }));

    std::map<Channel, std::vector<Bytes>> down;
    std::map<Channel, std::vector<Bytes>> up;
    for (const ReceivedMessage& message : client.received) down[message.channel].push_back(message.bytes);
    for (const PeerMessage& message : net.seen<PeerMessage>()) up[message.channel].push_back(message.bytes);
    EXPECT_TRUE(down == sent);
    EXPECT_TRUE(up == sent);
}

TEST(Batches, LeaveInOrderEvenIfTheSocketClosesAtOnce) {
    PlainSocket receiver;
    std::vector<Bytes> sent;
    {
        DatagramSocket socket;
        socket.listen({IpAddress::Loopback, 0});
        for (int batch = 0; batch < 5; ++batch) {
            socket.beginBatch();
            for (int each = 0; each < 10; ++each)
                socket.send({receiver.host.address()}, sent.emplace_back(20 + each * 50, 10 * batch + each));
            socket.endBatch();
        }
        EXPECT_EQ(socket.traffic().datagramsOut, sent.size());
    }
    std::vector<Bytes> arrived;
    ASSERT_TRUE(keepTrying([&] {
        for (PlainSocket::Datagram& datagram : receiver.receive()) arrived.push_back(std::move(datagram.bytes));
        return arrived.size() >= sent.size();
    }));
    EXPECT_TRUE(arrived == sent);
}

TEST(Messages, ADownloadDoesNotHoldUpChat) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    for (int chunk = 0; chunk < 100; ++chunk) net.server->send(net.lastPeer(), Channel::Bulk, Bytes(16000));
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("hi"));
    ASSERT_TRUE(net.until([&] { return client.received.size() == 101; }));
    const auto chat = std::find_if(client.received.begin(), client.received.end(),
                                   [](const ReceivedMessage& message) { return message.channel == Channel::Control; });
    EXPECT_LE(chat - client.received.begin(), 4);
}

TEST(Messages, NothingTravelsInTheClear) {
    Loopback net("open sesame");
    Relay relay;
    const TestClient& client = net.joinThrough(relay, "open sesame");
    for (const Channel channel : {Channel::Control, Channel::Bulk, Channel::Unreliable}) {
        client.link->send(channel, bytesOf("a secret"));
        net.server->send(net.lastPeer(), channel, bytesOf("a secret"));
    }
    ASSERT_TRUE(net.until([&] { return client.received.size() == 3 && net.events.size() == 4; }));

    const PublicKey player = relay.player.forServer(net.identity.publicKey()).publicKey();
    std::string capture;
    for (const auto& way : {relay.up, relay.down}) {
        for (const Bytes& datagram : way) capture.append(datagram.begin(), datagram.end());
    }
    EXPECT_THAT(capture, HasSubstr("STKQ"));
    for (const std::string& secret : {std::string("hello"), std::string("a secret"), std::string("open sesame"),
                                      std::string(player.begin(), player.end())}) {
        EXPECT_EQ(capture.find(secret), std::string::npos);
    }
}

TEST(Messages, WhatFailsToOpenDisconnectsNobody) {
    Loopback net;
    HandmadeEnd& client = net.joinByHand();
    for (const Channel channel : {Channel::Control, Channel::Bulk, Channel::Unreliable}) {
        for (const std::size_t size : {1, 17, 18, 500}) client.sendUnsealed(channel, Bytes(size, 0));
        client.link->sendMessage(channel, bytesOf("real"));
    }
    client.link->sendFrame(FrameType{200}, bytesOf("from a later version"));
    ASSERT_TRUE(net.until([&] { return net.seen<PeerMessage>().size() == 3; }));
    net.skip(0s);
    EXPECT_EQ(net.events.size(), 4);
    for (const PeerMessage& message : net.seen<PeerMessage>()) EXPECT_EQ(message.bytes, bytesOf("real"));
}

TEST(Messages, AReplayThatGetsPastEnetIsDropped) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    ASSERT_TRUE(net.until([&, calm = net.now() + 100ms] { return net.now() > calm; }));
    client.link->send(Channel::Unreliable, Bytes(300, 1));
    ASSERT_TRUE(net.until([&] { return net.seen<PeerMessage>().size() == 1; }));

    Bytes replay =
        *std::find_if(relay.up.rbegin(), relay.up.rend(), [](const Bytes& each) { return each.size() > 300; });
    const std::size_t enetSequence = replay.size() - 300 - sealBytes - 3;
    replay[enetSequence] += 100;
    relay.back->host.sendRaw({net.server->address()}, replay);
    client.link->send(Channel::Unreliable, bytesOf("next"));
    ASSERT_TRUE(net.until([&] { return net.seen<PeerMessage>().size() >= 2; }));
    EXPECT_EQ(net.seen<PeerMessage>()[1].bytes, bytesOf("next"));
}

TEST(Messages, LossIsMeasured) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    int count = 0;
    relay.fate = [&](Relay::Way, Bytes& datagram) {
        return std::vector<Duration>(datagram.size() > 200 && ++count % 4 == 0 ? 0 : 1);
    };
    for (int each = 0; each < 200; ++each) {
        net.server->send(net.lastPeer(), Channel::Unreliable, Bytes(200));
        net.turn();
    }
    EXPECT_NEAR(client.link->quality().loss, 0.25, 0.02);
    EXPECT_EQ(net.server->quality(net.lastPeer()).loss, 0);
}

TEST(Messages, TrafficIsCountedInUdpPayload) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    std::size_t bytes = 0;
    for (const Bytes& datagram : relay.down) bytes += datagram.size();
    EXPECT_EQ(net.server->traffic().bytesOut, bytes);
    EXPECT_EQ(client.link->traffic().bytesIn, bytes);
    EXPECT_EQ(client.link->traffic().datagramsOut, relay.up.size());
}

TEST(Closing, TheReasonFollowsWhatWasSentAndIsSafeToShow) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("last words"));
    net.server->close(net.lastPeer(), CloseReason::Kicked, "Be\nnice\x1B[2J");
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("too late"));
    ASSERT_TRUE(net.until([&] { return client.closed(); }));
    EXPECT_EQ(client.received.size(), 1);
    EXPECT_EQ(client.link->failure().reason, CloseReason::Kicked);
    EXPECT_EQ(client.link->failure().text, "You were kicked from the server. Be nice[2J");
    EXPECT_TRUE(net.seen<PeerLeft>().empty());
}

TEST(Closing, LingeringEndsOnceEveryoneHasHeard) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    net.server->close(net.lastPeer(), CloseReason::Shutdown, {});
    const Instant deadline = Instant::clock::now() + 60s;
    auto lingering = std::async(std::launch::async, [&] { net.server->linger(deadline); });
    while (lingering.wait_for(1ms) != std::future_status::ready) EXPECT_TRUE(client.link->receive(net.now()).empty());
    EXPECT_LT(Instant::clock::now(), deadline);
    EXPECT_EQ(client.link->failure().reason, CloseReason::Shutdown);
}

TEST(Closing, AClientThatLeavesSaysSo) {
    Loopback net;
    net.join(net.settings());
    net.clients.clear();
    ASSERT_TRUE(net.until([&] { return !net.seen<PeerLeft>().empty(); }));
    EXPECT_EQ(net.seen<PeerLeft>()[0].reason, CloseReason::Left);
}

TEST(Closing, PingsKeepAQuietConnectionAlive) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    for (int round = 0; round < 3; ++round) {
        net.skip(3s);
        ASSERT_TRUE(net.until([&, end = net.now() + 700ms] { return net.now() > end; }));
    }
    EXPECT_TRUE(client.connected());
    EXPECT_TRUE(net.seen<PeerLeft>().empty());
}

TEST(Closing, AFloodOfMessagesIsCutOff) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    ASSERT_TRUE(net.until([&] {
        for (int each = 0; each < 200; ++each) client.link->send(Channel::Unreliable, {});
        return client.closed();
    }));
    EXPECT_EQ(client.link->failure().reason, CloseReason::TooFast);
    EXPECT_EQ(net.seen<PeerLeft>().at(0).reason, CloseReason::TooFast);
}

TEST(Closing, APeerThatTakesNothingIsCutOff) {
    Loopback net;
    net.join(net.settings());
    const Bytes chunk(maxMessageBytes);
    for (std::size_t sent = 0; sent <= maxBacklogBytes; sent += chunk.size()) {
        net.server->send(net.lastPeer(), Channel::Bulk, chunk);
    }
    net.turn();
    EXPECT_EQ(net.seen<PeerLeft>().at(0).reason, CloseReason::TooSlow);
}

TEST(Waiting, EndsAtTheDeadlineOrForADatagram) {
    const Loopback net;
    const Instant soon = Instant::clock::now() + 20ms;
    net.server->wait(soon);
    EXPECT_GE(Instant::clock::now(), soon);

    const Instant late = soon + 60s;
    PlainSocket().host.sendRaw({net.server->address()}, encodeQuery(1));
    net.server->wait(late);
    EXPECT_LT(Instant::clock::now(), late);
}

} // namespace
} // namespace stockade
