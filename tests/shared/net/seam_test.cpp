#include "shared/net/enet/enet_packet.hpp"
#include "shared/net/enet/enet_seam.hpp"
#include "shared/net/paths/path_table.hpp"
#include "tests/loopback/loopback.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace stockade {
namespace {

/// An ENet host whose datagrams stay in memory.
struct MemoryEnd final : EnetNetwork {
    explicit MemoryEnd(PathId toOther) : path(toOther) {}

    void sendDatagram(PathId to, ByteView datagram) override {
        EXPECT_EQ(to, path);
        other->inbox.emplace_back(datagram.begin(), datagram.end());
    }

    std::optional<Arrival> receiveDatagram(std::span<std::uint8_t> buffer) override {
        if (inbox.empty()) return std::nullopt;
        const Bytes datagram = std::move(inbox.front());
        inbox.pop_front();
        std::ranges::copy(datagram, buffer.begin());
        return Arrival{path, datagram.size()};
    }

    ENetEvent service() {
        const EnetScope scope(*this);
        ENetEvent event{};
        enet_host_service(host.get(), &event, 0);
        return event;
    }

    PathId path;
    MemoryEnd* other = nullptr;
    std::deque<Bytes> inbox;
    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host{createEnetHost(1, channelCount), enet_host_destroy};
};

TEST(EnetSeam, TwoHostsConnectWithNoSocketAndKnowEachOtherByPath) {
    MemoryEnd client(PathId{0});
    MemoryEnd server(PathId{41});
    client.other = &server;
    server.other = &client;
    const ENetAddress address = enetAddressOf(client.path);
    ASSERT_NE(enet_host_connect(client.host.get(), &address, channelCount, 7), nullptr);
    ENetEvent event{};
    for (int round = 0; round < 5 && event.type == ENET_EVENT_TYPE_NONE; ++round) {
        client.service();
        event = server.service();
    }
    ASSERT_EQ(event.type, ENET_EVENT_TYPE_CONNECT);
    EXPECT_EQ(event.data, 7);
    EXPECT_EQ(pathOf(event.peer->address), PathId{41});
}

TEST(PathTable, KeepsOnePathForEachRouteAndReusesOnlyClosedNumbers) {
    const Route first{{IpAddress::Loopback, 1}};
    const Route second{{IpAddress::Loopback, 2}};
    const Route third{second.remote, IpAddress::Loopback};
    PathTable table;
    const PathId closed = table.open(first);
    const PathId kept = table.open(second);
    EXPECT_NE(closed, kept);
    EXPECT_EQ(table.open(second), kept);

    table.keepOnly({kept});
    EXPECT_EQ(table.find(first), std::nullopt);
    EXPECT_EQ(table.open(third), closed);
    EXPECT_EQ(table[closed].route, third);
    EXPECT_EQ(table[kept].route, second);
    EXPECT_EQ(table.size(), 2);
}

TEST(EnetSeam, ALivePeerKeepsItsPathWhileOthersComeAndGo) {
    PlainSocket stays;
    EnetHost host(2, [](const Route&, ByteView) { return true; });
    const ENetPeer& live = host.connect({stays.host.address()}, 0);
    for (std::uint16_t port = 1; port <= 100; ++port) {
        // It is reset before any flush, so nothing is sent there.
        ENetPeer& passing = host.connect({{IpAddress::Loopback, port}}, 0);
        EXPECT_LT(static_cast<int>(pathOf(passing.address)), 4);
        enet_peer_reset(&passing);
    }
    EXPECT_EQ(host.routeOf(live).remote, stays.host.address());
    host.flush();
    EXPECT_EQ(stays.receive().size(), 1);
}

} // namespace
} // namespace stockade
