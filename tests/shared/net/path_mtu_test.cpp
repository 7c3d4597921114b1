#include "shared/math/random.hpp"
#include "shared/net/paths/fragments.hpp"
#include "shared/net/paths/path_mtu.hpp"
#include "tests/loopback/loopback.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Ge;
using testing::Le;

/// One direction of a path with a round trip of 100 ms, whose sender fills 30 datagrams a second.
struct SimulatedPath {
    std::size_t carries = maxDatagramBytes;
    float loss = 0;

    PathMtu mtu;
    Instant now;
    Random random{1};
    std::size_t largestReceived = 0;
    std::multimap<Instant, path::Frame> replies;
    int probes = 0;
    int datagrams = 0;
    int tooLarge = 0;
    int small = 0;

    bool survives() { return !random.chance(loss); }

    void run(Duration time) {
        for (const Instant end = now + time; now < end; now += 33ms) {
            for (; !replies.empty() && replies.begin()->first <= now; replies.erase(replies.begin())) {
                if (const auto* ack = std::get_if<path::SizeAck>(&replies.begin()->second)) mtu.take(*ack);
                if (const auto* report = std::get_if<path::SizeReport>(&replies.begin()->second)) mtu.take(*report);
            }
            mtu.noteSent(mtu.bytes());
            ++datagrams;
            tooLarge += mtu.bytes() > carries ? 1 : 0;
            small += mtu.bytes() < maxDatagramBytes ? 1 : 0;
            if (mtu.bytes() <= carries && survives()) largestReceived = std::max(largestReceived, mtu.bytes());
            if (const std::optional<path::Frame> frame = mtu.poll(now, 100ms)) carry(*frame);
        }
    }

    void carry(const path::Frame& frame) {
        const auto* probe = std::get_if<path::SizeProbe>(&frame);
        probes += probe != nullptr ? 1 : 0;
        if (!survives() || (probe != nullptr && probe->bytes > carries)) return;
        const path::Frame reply = probe != nullptr
                                      ? path::Frame(path::SizeAck{probe->bytes})
                                      : path::SizeReport{static_cast<std::uint16_t>(std::exchange(largestReceived, 0))};
        if (survives()) replies.emplace(now + 100ms, reply);
    }
};

TEST(PathMtu, AGoodPathCostsOneProbe) {
    SimulatedPath path;
    path.run(200ms);
    EXPECT_EQ(path.mtu.bytes(), maxDatagramBytes);
    path.run(5min);
    EXPECT_EQ(path.probes, 1);
}

TEST(PathMtu, FindsNearlyTheLargestSizeAndNeverUsesOneThatIsTooLarge) {
    for (std::size_t carries = minDatagramBytes; carries < maxDatagramBytes; carries += 31) {
        SimulatedPath path{carries};
        path.run(5s);
        EXPECT_THAT(path.mtu.bytes(), AllOf(Le(carries), Ge(carries - 16)));
        path.run(2min);
        EXPECT_EQ(path.tooLarge, 0);
    }
}

TEST(PathMtu, FollowsAPathThatShrinksAndGrowsAgain) {
    SimulatedPath path;
    path.run(10s);
    path.carries = 1096;
    path.run(10s);
    EXPECT_THAT(path.mtu.bytes(), AllOf(Le(1096), Ge(1080)));
    EXPECT_LE(path.tooLarge, 90) << "three seconds of snapshots";
    path.carries = maxDatagramBytes;
    path.run(31s);
    EXPECT_EQ(path.mtu.bytes(), maxDatagramBytes);
}

TEST(PathMtu, RandomLossIsNotTakenForASmallPath) {
    SimulatedPath path{.loss = 0.25F};
    path.run(10min);
    EXPECT_LT(path.small, path.datagrams / 100);
}

TEST(Fragments, ComeTogetherInAnyOrderAndNeverFromTwoDatagrams) {
    Bytes datagram(maxDatagramBytes);
    std::iota(datagram.begin(), datagram.end(), 0);
    const std::vector<Bytes> parts = fragmentsOf(datagram, minDatagramBytes, 7);
    ASSERT_THAT(parts, AllOf(testing::SizeIs(3), testing::Each(testing::SizeIs(Le(minDatagramBytes)))));
    Reassembly reassembly;
    EXPECT_FALSE(reassembly.add(fragmentsOf(Bytes(maxDatagramBytes), minDatagramBytes, 7 + 32)[1]));
    EXPECT_FALSE(reassembly.add(parts[2]));
    EXPECT_FALSE(reassembly.add(parts[0]));
    EXPECT_FALSE(reassembly.add(parts[0]));
    EXPECT_EQ(reassembly.add(parts[1]), datagram);
    for (const Bytes& bad : {Bytes{0xFF, 0xFE}, Bytes{0xFF, 0xFE, 1, 0x11, 9}, Bytes{0xFF, 0xFE, 1, 0x0F, 9}}) {
        EXPECT_FALSE(reassembly.add(bad));
    }
}

/// Drops larger datagrams in silence.
void limitSizes(Relay& relay, std::size_t up, std::size_t down) {
    relay.fate = [=](Relay::Way way, const Bytes& bytes) {
        return bytes.size() <= (way == Relay::Way::Up ? up : down) ? std::vector{Duration{}} : std::vector<Duration>{};
    };
}

TEST(SmallPaths, CarryTheJoinAndTheLargestMessagesBothWays) {
    Loopback net("sesame");
    Relay relay;
    limitSizes(relay, 548, 548);
    TestClient& client = net.joinThrough(relay, "sesame");
    ASSERT_TRUE(client.connected());
    const Bytes large(maxMessageBytes, 5);
    net.server->send(net.lastPeer(), Channel::Bulk, large);
    client.link->send(Channel::Control, large);
    ASSERT_TRUE(net.until([&] { return !client.received.empty() && !net.seen<PeerMessage>().empty(); }));
    EXPECT_EQ(client.received[0].bytes, large);
    EXPECT_EQ(net.seen<PeerMessage>()[0].bytes, large);
}

TEST(SmallPaths, ADownloadSurvivesAPathThatShrinksInOneDirection) {
    Loopback net;
    Relay relay;
    TestClient& client = net.joinThrough(relay);
    const PeerId peer = net.lastPeer();
    ASSERT_TRUE(net.until([&] { return net.server->payloadBudget(peer) == maxUnreliableBytes; }));
    limitSizes(relay, maxDatagramBytes, 700);
    net.server->send(peer, Channel::Bulk, Bytes(maxMessageBytes, 5));
    ASSERT_TRUE(net.until([&] { return !client.received.empty(); }));
    EXPECT_LE(net.server->payloadBudget(peer), 700 - datagramOverheadBytes);
    EXPECT_EQ(client.link->payloadBudget(), maxUnreliableBytes);
}

} // namespace
} // namespace stockade
