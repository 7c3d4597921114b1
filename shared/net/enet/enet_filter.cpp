#include "shared/net/enet/enet_filter.hpp"

#include "shared/net/enet/enet_internals.hpp"
#include "shared/net/octets.hpp"
#include "shared/net/secure/sealing.hpp"

namespace stockade {
namespace {

/// Enough for the largest message at the smallest MTU.
constexpr std::uint32_t maxFragments = 64;

struct CommandHead {
    unsigned kind = 0;
    std::size_t channel = 0;
    std::uint16_t sequence = 0;
};

/// Gives the index of the peer that the datagram is for. A compressed datagram gives an index that no peer has.
std::size_t readDatagramHead(OctetReader& in) {
    const unsigned head = in.number<std::uint16_t>();
    if ((head & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0) in.number<std::uint16_t>();
    return head & (ENET_PROTOCOL_MAXIMUM_PEER_ID | unsigned{ENET_PROTOCOL_HEADER_FLAG_COMPRESSED});
}

CommandHead readCommandHead(OctetReader& in) {
    return {.kind = in.number<std::uint8_t>() & unsigned{ENET_PROTOCOL_COMMAND_MASK},
            .channel = in.number<std::uint8_t>(),
            .sequence = in.number<std::uint16_t>()};
}

bool isReliableAndNear(const ENetPeer& peer, std::size_t channel, std::uint16_t sequence) {
    if (channel >= peer.channelCount || channel == static_cast<std::size_t>(Channel::Unreliable)) return false;
    const auto ahead = static_cast<std::int16_t>(sequence - lastDeliveredSequence(peer, channel));
    return ahead <= maxCommandsAhead;
}

/// False if the command is cut short.
template <class Command>
bool skipBody(OctetReader& in) {
    in.bytes(sizeof(Command) - sizeof(ENetProtocolCommandHeader));
    return in.ok();
}

bool readOrdinaryCommand(OctetReader& in, const ENetPeer& peer) {
    const CommandHead head = readCommandHead(in);
    switch (head.kind) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return skipBody<ENetProtocolAcknowledge>(in);
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT: return skipBody<ENetProtocolVerifyConnect>(in);
    case ENET_PROTOCOL_COMMAND_PING: return skipBody<ENetProtocolPing>(in);
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: return skipBody<ENetProtocolBandwidthLimit>(in);
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE: return skipBody<ENetProtocolThrottleConfigure>(in);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        in.counted<std::uint16_t>();
        return isReliableAndNear(peer, head.channel, head.sequence);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        in.number<std::uint16_t>();
        in.counted<std::uint16_t>();
        return head.channel == static_cast<std::size_t>(Channel::Unreliable);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: {
        const auto firstSequence = in.number<std::uint16_t>();
        const auto length = in.number<std::uint16_t>();
        const auto fragments = in.number<std::uint32_t>();
        in.bytes(3 * sizeof(std::uint32_t) + length); // ENet checks the fragment's number, offset and total itself.
        return fragments <= maxFragments && isReliableAndNear(peer, head.channel, firstSequence);
    }
    default: return false; // A disconnect too: only a sealed message ends a connection.
    }
}

} // namespace

std::optional<std::uint32_t> cookieOfConnect(ByteView datagram) {
    OctetReader in(datagram);
    if (readDatagramHead(in) != ENET_PROTOCOL_MAXIMUM_PEER_ID) return std::nullopt;
    if (readCommandHead(in).kind != ENET_PROTOCOL_COMMAND_CONNECT) return std::nullopt;
    in.bytes(offsetof(ENetProtocolConnect, channelCount) - sizeof(ENetProtocolCommandHeader));
    const auto channels = in.number<std::uint32_t>();
    in.bytes(offsetof(ENetProtocolConnect, data) - offsetof(ENetProtocolConnect, incomingBandwidth));
    const auto cookie = in.number<std::uint32_t>();
    if (!in.ok() || !in.rest().empty() || channels < channelCount) return std::nullopt;
    return cookie;
}

std::size_t peerIndexOf(ByteView datagram) {
    OctetReader in(datagram);
    return readDatagramHead(in);
}

bool isOrdinaryTraffic(ByteView datagram, std::span<const ENetPeer> peers) {
    OctetReader in(datagram);
    const std::size_t peer = readDatagramHead(in);
    if (datagram.size() > maxDatagramBytes || peer >= peers.size()) return false;
    do {
        if (!readOrdinaryCommand(in, peers[peer])) return false;
    } while (!in.rest().empty());
    return in.ok();
}

} // namespace stockade
