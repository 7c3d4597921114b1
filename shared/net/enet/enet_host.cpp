#include "shared/net/enet/enet_host.hpp"

#include "shared/net/enet/enet_internals.hpp"
#include "shared/net/enet/enet_screen.hpp"
#include "shared/net/secure/sealing.hpp"

#include <utility>

namespace stockade {

EnetHost::EnetHost(std::size_t peerCount, Filter filter)
    : filter_(std::move(filter)), host_(createEnetHost(peerCount, channelCount), enet_host_destroy) {
    setMtu(*host_, maxDatagramBytes);
    host_->maximumPacketSize = maxMessageBytes + sealBytes + 1; // A Control frame has a byte for its type.
    host_->maximumWaitingData = 8 * maxMessageBytes;
}

ENetPeer& EnetHost::connect(const Route& server, std::uint32_t cookie) {
    const ENetAddress remote = enetAddressOf(openPath(server));
    ENetPeer* peer = enet_host_connect(host_.get(), &remote, channelCount, cookie);
    if (peer == nullptr) throw std::bad_alloc();
    return *peer;
}

void EnetHost::service(const std::function<void(const ENetEvent&)>& handle) {
    const EnetScope scope(*this);
    // ENet stops reading after 256 datagrams and at each connect, so it may take several rounds to empty the socket.
    constexpr int maxRounds = 512;
    readsLeft_ = DatagramSocket::maxReadsAtOnce;
    for (int round = 0; readsLeft_ > 0 && round < maxRounds; ++round) {
        ENetEvent event;
        int events = enet_host_service(host_.get(), &event, 0);
        for (; events > 0; events = enet_host_check_events(host_.get(), &event)) {
            const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
            handle(event);
        }
    }
}

void EnetHost::flush() {
    const EnetScope scope(*this);
    enet_host_flush(host_.get());
}

void EnetHost::sendDatagram(PathId path, ByteView datagram) { socket_.send(paths_.routeOf(path), datagram); }

std::optional<EnetNetwork::Arrival> EnetHost::receiveDatagram(std::span<std::uint8_t> buffer) noexcept {
    while (readsLeft_ > 0) {
        const std::optional<DatagramSocket::Datagram> datagram = socket_.receive(buffer);
        readsLeft_ = datagram ? readsLeft_ - 1 : 0;
        if (!datagram || datagram->bytes.empty() || !filter_(datagram->from, datagram->bytes)) continue;
        std::optional<PathId> path = paths_.find(datagram->from);
        // Only a connect opens a path, so other datagrams from strangers cost no memory.
        if (!path && cookieOfConnect(datagram->bytes)) path = openPath(datagram->from);
        if (path) return Arrival{*path, datagram->bytes.size()};
    }
    return std::nullopt;
}

PathId EnetHost::openPath(const Route& route) {
    // ENet can drop a peer without an event, so unused paths are swept up once they are at least half of the table.
    if (paths_.size() >= 2 * peers().size()) {
        std::set<PathId> inUse;
        for (const ENetPeer& peer : peers()) {
            if (peer.state != ENET_PEER_STATE_DISCONNECTED) inUse.insert(pathOf(peer.address));
        }
        paths_.keepOnly(inUse);
    }
    return paths_.open(route);
}

} // namespace stockade
