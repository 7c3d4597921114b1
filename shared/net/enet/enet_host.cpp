#include "shared/net/enet/enet_host.hpp"

#include "shared/net/enet/enet_filter.hpp"
#include "shared/net/enet/enet_internals.hpp"
#include "shared/net/paths/datagram_kind.hpp"
#include "shared/net/secure/sealing.hpp"

#include <cstring>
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

void EnetHost::sendDatagram(PathId path, ByteView datagram) {
    Path& way = paths_[path];
    way.largestSent = std::max(way.largestSent, std::min(datagram.size(), way.maxBytes));
    if (datagram.size() <= way.maxBytes) return socket_.send(way.route, datagram);
    for (const Bytes& fragment : fragmentsOf(datagram, way.maxBytes, way.datagramsSplit++)) {
        socket_.send(way.route, fragment);
    }
}

std::optional<EnetNetwork::Arrival> EnetHost::receiveDatagram(std::span<std::uint8_t> buffer) noexcept {
    while (readsLeft_ > 0) {
        const std::optional<DatagramSocket::Datagram> datagram = socket_.receive(buffer);
        readsLeft_ = datagram ? readsLeft_ - 1 : 0;
        if (!datagram || datagram->bytes.empty()) continue;
        if (const std::optional<Arrival> arrival = admit(datagram->from, datagram->bytes, buffer)) return arrival;
    }
    return std::nullopt;
}

/// `datagram` lies inside `buffer`. Moves the part that ENet should read to the buffer's start.
std::optional<EnetNetwork::Arrival> EnetHost::admit(const Route& from, ByteView datagram,
                                                    std::span<std::uint8_t> buffer) {
    std::optional<PathId> path = findPath(from, datagram);
    const auto noteSize = [&, size = datagram.size()] {
        paths_[*path].largestReceived = std::max(paths_[*path].largestReceived, size);
    };
    std::optional<Bytes> whole;
    if (path && isOfKind(datagram, DatagramKind::Fragment)) {
        noteSize();
        whole = paths_[*path].reassembly.add(datagram);
        if (!whole) return std::nullopt;
        datagram = *whole;
    }
    if (datagram.size() > buffer.size() || !filter_(from, datagram)) return std::nullopt;
    // Only a connect opens a path, so other datagrams from strangers cost no memory.
    if (cookieOfConnect(datagram)) path = openPath(from);
    if (!path) return std::nullopt;
    noteSize();
    if (datagram.data() != buffer.data()) std::memmove(buffer.data(), datagram.data(), datagram.size());
    return Arrival{*path, datagram.size()};
}

/// Nearly every datagram comes on the route of the peer that it names, which saves a search.
std::optional<PathId> EnetHost::findPath(const Route& from, ByteView datagram) const {
    const std::size_t index = peerIndexOf(datagram);
    const bool live = index < peers().size() && peers()[index].state == ENET_PEER_STATE_CONNECTED;
    if (live && routeOf(peers()[index]) == from) return pathOf(peers()[index].address);
    return paths_.find(from);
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
