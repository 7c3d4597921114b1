#include "tests/link_sim/simulated_network.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace stockade {
namespace {

using namespace std::chrono_literals;

class SimulatedLink : public testing::Test {
protected:
    void run(Duration time) {
        for (const Instant end = now + time; now < end; now += 5ms) {
            for (PeerEvent& event : server->receive(now)) events.push_back(std::move(event));
            for (const ReceivedMessage& message : client->receive(now))
                got[message.channel].push_back(message.bytes[0]);
        }
    }

    [[nodiscard]] PeerId peer() const { return std::get<PeerJoined>(events.at(0)).peer; }

    SimulatedNetwork network{{.delay = 100ms, .jitter = 20ms, .loss = 0.2F, .duplicates = 0.1F}};
    Instant now;
    std::unique_ptr<ServerTransport> server = network.listen();
    std::unique_ptr<ClientTransport> client = network.dialer(7)(Bytes{1, 2}, now);
    std::vector<PeerEvent> events;
    std::map<Channel, Bytes> got;
};

TEST_F(SimulatedLink, KeepsEachChannelsPromise) {
    run(3s);
    EXPECT_EQ(std::get<PeerJoined>(events.at(0)).identity, simulatedIdentity(7));
    Bytes sent(250);
    std::iota(sent.begin(), sent.end(), 0);
    for (const std::uint8_t each : sent) {
        for (const Channel channel : {Channel::Control, Channel::Unreliable})
            server->send(peer(), channel, Bytes{each});
        run(5ms);
        EXPECT_TRUE(each > 15 || got.empty());
    }
    run(3s);
    EXPECT_EQ(got[Channel::Control], sent);
    const Bytes& unreliable = got[Channel::Unreliable];
    EXPECT_NEAR(static_cast<double>(unreliable.size()), 200, 20);
    EXPECT_FALSE(std::is_sorted(unreliable.begin(), unreliable.end()));
    EXPECT_EQ(std::set(unreliable.begin(), unreliable.end()).size(), unreliable.size());
}

TEST_F(SimulatedLink, QueuesBehindItsRateAndDropsWhatDoesNotFit) {
    run(3s);
    network.setConditions({.kbitPerSecond = 80, .queue = 950ms});
    const Bytes tenthOfASecond(1000 - 2 * datagramOverheadBytes);
    for (int count = 0; count < 20; ++count) server->send(peer(), Channel::Unreliable, tenthOfASecond);
    run(550ms);
    EXPECT_EQ(got[Channel::Unreliable].size(), 5U);
    run(2s);
    EXPECT_EQ(got[Channel::Unreliable].size(), 10U);
    EXPECT_GE(network.takeLongestWaits().down, 900ms);
    EXPECT_EQ(network.takeLongestWaits().down, 0ms);
}

TEST_F(SimulatedLink, CountsBulkAsBacklogUntilItIsAcknowledged) {
    run(3s);
    network.setConditions({.delay = 100ms});
    server->send(peer(), Channel::Bulk, Bytes(500));
    run(190ms);
    EXPECT_EQ(server->bulkBacklog(peer()), 500U);
    run(30ms);
    EXPECT_EQ(server->bulkBacklog(peer()), 0U);
}

TEST_F(SimulatedLink, OutlastsQuietButNotAnOutage) {
    run(20s);
    EXPECT_EQ(client->progress(), LinkProgress::Connected);
    network.setConditions(7, {.loss = 1});
    run(silenceLimit + 1s);
    EXPECT_EQ(client->failure().reason, CloseReason::Lost);
    EXPECT_EQ(std::get<PeerLeft>(events.back()).reason, CloseReason::Lost);
}

TEST_F(SimulatedLink, TellsAClosedClientWhy) {
    run(3s);
    server->close(peer(), CloseReason::Replaced, {});
    run(20s);
    EXPECT_EQ(client->failure().reason, CloseReason::Replaced);
    EXPECT_EQ(events.size(), 1);
}

} // namespace
} // namespace stockade
