#include "shared/net/datagrams/enet_host.hpp"

#include "shared/net/datagrams/enet_clock.hpp"
#include "shared/net/secure/sealing.hpp"

#include <enet/time.h>
#include <fcntl.h>
#include <poll.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace stockade {
namespace {

ENetAddress enetAddressOf(Endpoint endpoint) {
    return {.host = ENET_HOST_TO_NET_32(static_cast<std::uint32_t>(endpoint.ip)), .port = endpoint.port};
}

ENetHost* createEnetHost(std::size_t peerCount) {
    // No bandwidth limits: with any, ENet drops unreliable packets as it sees fit.
    ENetHost* host = enet_initialize() == 0 ? enet_host_create(nullptr, peerCount, channelCount, 0, 0) : nullptr;
    if (host == nullptr) throw std::system_error(errno, std::generic_category(), "cannot open a UDP socket");
    return host;
}

} // namespace

void ReleasePacket::operator()(ENetPacket* packet) const {
    if (--packet->referenceCount == 0) enet_packet_destroy(packet);
}

EnetPacket makePacket(Channel channel, std::size_t size) {
    // Sequenced unreliable packets would wait for lost reliable ones, and every 65,536th would turn reliable.
    const auto delivery = channel == Channel::Unreliable ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket* packet = enet_packet_create(nullptr, size, delivery);
    if (packet == nullptr) throw std::bad_alloc();
    ++packet->referenceCount;
    return EnetPacket(packet);
}

Endpoint endpointOf(const ENetAddress& address) { return {IpAddress{ENET_NET_TO_HOST_32(address.host)}, address.port}; }

void limitBackoff(ENetPeer& peer) {
    constexpr enet_uint32 longWaitMs = 600;
    const enet_uint32 longest = std::max(longWaitMs, peer.roundTripTime + 4 * peer.roundTripTimeVariance);
    ENetList* sent = &peer.sentReliableCommands;
    for (ENetListIterator each = enet_list_begin(sent); each != enet_list_end(sent); each = enet_list_next(each)) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(each);
        command.roundTripTimeout = std::min(command.roundTripTimeout, longest);
        const enet_uint32 due = command.sentTime + command.roundTripTimeout;
        if (ENET_TIME_LESS(due, peer.nextTimeout)) peer.nextTimeout = due;
    }
}

EnetHost::EnetHost(std::size_t peerCount, Filter filter)
    : filter_(std::move(filter)), host_(createEnetHost(peerCount), enet_host_destroy) {
    checkEnetClock(*host_);
    fcntl(host_->socket, F_SETFD, FD_CLOEXEC);
    host_->mtu = maxDatagramBytes;
    for (ENetPeer& peer : peers()) enet_peer_reset(&peer);      // So that each takes that MTU.
    host_->maximumPacketSize = maxMessageBytes + sealBytes + 1; // A Control frame has a byte for its type.
    host_->maximumWaitingData = 8 * maxMessageBytes;

    // An unused compressor's context is the only place that ENet has for a pointer of ours.
    const ENetCompressor carrier{.context = this};
    enet_host_compress(host_.get(), &carrier);
    host_->intercept = intercept;
}

int EnetHost::intercept(ENetHost* host, ENetEvent* /*event*/) noexcept {
    EnetHost& self = *static_cast<EnetHost*>(host->compressor.context);
    self.traffic_.bytesIn += host->receivedDataLength;
    ++self.traffic_.datagramsIn;
    return self.filter_(endpointOf(host->receivedAddress), {host->receivedData, host->receivedDataLength}) ? 0 : 1;
}

void EnetHost::listen(Endpoint address) {
    const ENetAddress local = enetAddressOf(address);
    if (enet_socket_bind(host_->socket, &local) != 0) {
        const std::error_code cause(errno, std::generic_category());
        throw std::system_error(cause, "cannot listen on UDP port " + std::to_string(address.port) + " of " +
                                           toString(address.ip));
    }
    // A tick's datagrams from or to a thousand clients overflow the default.
    constexpr int bufferBytes = 4 * 1024 * 1024;
    enet_socket_set_option(host_->socket, ENET_SOCKOPT_RCVBUF, bufferBytes);
    enet_socket_set_option(host_->socket, ENET_SOCKOPT_SNDBUF, bufferBytes);
}

ENetPeer& EnetHost::connect(Endpoint server, std::uint32_t cookie) {
    const ENetAddress remote = enetAddressOf(server);
    ENetPeer* peer = enet_host_connect(host_.get(), &remote, channelCount, cookie);
    if (peer == nullptr) throw std::bad_alloc();
    return *peer;
}

void EnetHost::service(const std::function<void(const ENetEvent&)>& handle) {
    // ENet stops reading after 256 datagrams, at a connect, and at an empty or oversized datagram, and what it returns
    // does not tell these from an empty socket. Only errno does. The bounds keep a flood from stopping the game.
    constexpr int maxRounds = 512;
    const std::uint64_t lastDatagram = traffic_.datagramsIn + 4096;
    bool drained = false;
    for (int round = 0; !drained && round < maxRounds && traffic_.datagramsIn < lastDatagram; ++round) {
        ENetEvent event;
        errno = 0;
        int events = enet_host_service(host_.get(), &event, 0);
        drained = errno == EAGAIN;
        for (; events > 0; events = enet_host_check_events(host_.get(), &event)) {
            const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
            handle(event);
        }
    }
    countSent();
}

void EnetHost::flush() {
    // ENet gives up on the remaining peers when one cannot be sent to, say for lack of a route.
    for (std::size_t round = 0; round < host_->peerCount; ++round) {
        errno = 0;
        enet_host_flush(host_.get());
        if (errno == 0 || errno == EAGAIN) break;
    }
    countSent();
}

void EnetHost::sendRaw(Endpoint to, ByteView datagram) {
    const ENetAddress remote = enetAddressOf(to);
    const ENetBuffer buffer{.data = const_cast<std::uint8_t*>(datagram.data()), .dataLength = datagram.size()};
    if (enet_socket_send(host_->socket, &remote, &buffer, 1) <= 0) return; // As good as lost on the way.
    traffic_.bytesOut += datagram.size();
    ++traffic_.datagramsOut;
}

bool EnetHost::wait(Instant deadline, std::span<const int> descriptors, Wake wake) const {
    std::vector<pollfd> watched;
    for (const int descriptor : descriptors) watched.push_back({.fd = descriptor, .events = POLLIN});
    if (wake == Wake::ForDatagrams) watched.push_back({.fd = host_->socket, .events = POLLIN});
    const Instant now = Instant::clock::now();
    const std::chrono::nanoseconds left = std::max(deadline, now) - now;
    const timespec timeout{.tv_sec = left.count() / std::nano::den, .tv_nsec = left.count() % std::nano::den};
    return ppoll(watched.data(), watched.size(), &timeout, nullptr) != 0;
}

Endpoint EnetHost::address() const {
    ENetAddress local{};
    enet_socket_get_address(host_->socket, &local);
    return endpointOf(local);
}

void EnetHost::countSent() {
    traffic_.bytesOut += std::exchange(host_->totalSentData, 0);
    traffic_.datagramsOut += std::exchange(host_->totalSentPackets, 0);
}

} // namespace stockade
