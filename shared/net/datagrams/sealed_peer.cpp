#include "shared/net/datagrams/sealed_peer.hpp"

#include "shared/net/enet/enet_internals.hpp"
#include "shared/net/octets.hpp"

#include <cassert>
#include <utility>

namespace stockade {
namespace {

/// ENet splits a payload that is within this of the MTU, and sends the parts reliably.
constexpr std::size_t fragmentHeadroom = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment);
static_assert(maxUnreliableBytes == maxDatagramBytes - fragmentHeadroom - sealBytes);
static_assert(datagramOverheadBytes ==
              offsetof(ENetProtocolHeader, sentTime) + sizeof(ENetProtocolSendUnsequenced) + sealBytes);

constexpr std::size_t bulkWindowBytes = 50 * 1024;
constexpr std::size_t controlWindowBytes = ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE - bulkWindowBytes;

} // namespace

SealedPeer::SealedPeer(ENetPeer& peer, Instant now)
    : peer_(peer), control_(peer, Channel::Control, controlWindowBytes), bulk_(peer, Channel::Bulk, bulkWindowBytes),
      lastHeard_(now) {
    limitMtu(peer, maxDatagramBytes);
    // Left alone, the throttle answers a spike in latency by dropping unreliable packets.
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    // ENet would give up after a run of lost acknowledgements, even while all else arrives. maintain() decides instead.
    enet_peer_timeout(&peer, 0, ENET_PEER_TIMEOUT_MAXIMUM, ENET_PEER_TIMEOUT_MAXIMUM);
}

SealedPeer::~SealedPeer() { enet_peer_reset(&peer_); }

void SealedPeer::sendInTheClear(ByteView bytes) {
    EnetPacket packet = makePacket(Channel::Control, bytes.size());
    std::copy(bytes.begin(), bytes.end(), packet->data);
    control_.push(std::move(packet));
}

void SealedPeer::sendMessage(Channel channel, ByteView bytes) {
    checkMessageSize(channel, bytes.size(), payloadBudget());
    if (channel == Channel::Control) {
        sendFrame(FrameType::Message, bytes);
    } else {
        sendSealed(channel, bytes);
    }
}

void SealedPeer::sendFrame(FrameType type, ByteView body) {
    sendSealed(Channel::Control, OctetWriter().number(static_cast<std::uint8_t>(type)).bytes(body).take());
}

void SealedPeer::sendSealed(Channel channel, ByteView plain) {
    assert(sealing());
    EnetPacket packet = makePacket(channel, plain.size() + sealBytes);
    cipher_->seal(channel, plain, {packet->data, packet->dataLength});
    switch (channel) {
    case Channel::Control: control_.push(std::move(packet)); break;
    case Channel::Bulk: bulk_.push(std::move(packet)); break;
    case Channel::Unreliable: sendPacket(peer_, channel, packet); break;
    }
}

std::optional<OpenedFrame> SealedPeer::open(const ENetEvent& received, Instant now) {
    assert(sealing());
    const Channel channel{received.channelID};
    std::optional<Bytes> plain = cipher_->open(channel, {received.packet->data, received.packet->dataLength});
    if (!plain) return std::nullopt;
    lastHeard_ = now;
    if (channel != Channel::Control) return OpenedFrame{channel, FrameType::Message, std::move(*plain)};
    if (plain->empty()) return std::nullopt;
    return OpenedFrame{channel, FrameType{plain->front()}, {plain->begin() + 1, plain->end()}};
}

std::optional<CloseReason> SealedPeer::maintain(Instant now) {
    control_.advance();
    bulk_.advance();
    limitBackoff(peer_);
    // ENet pings a quiet peer twice a second.
    const std::uint32_t acknowledgement = lastAcknowledgementTime(peer_);
    if (std::exchange(lastAcknowledgement_, acknowledgement) != acknowledgement) lastHeard_ = now;

    if (now - lastHeard_ >= silenceLimit || (cipher_ && cipher_->broken())) return CloseReason::Lost;
    if (control_.backlogBytes() + bulk_.backlogBytes() > maxBacklogBytes) return CloseReason::TooSlow;
    return std::nullopt;
}

std::size_t SealedPeer::payloadBudget(std::size_t datagramBytes) const {
    return std::min(mtuOf(peer_), datagramBytes) - fragmentHeadroom - sealBytes;
}

LinkQuality SealedPeer::quality() const {
    return {.roundTrip = std::chrono::milliseconds(peer_.roundTripTime), .loss = cipher_ ? cipher_->loss() : 0};
}

} // namespace stockade
