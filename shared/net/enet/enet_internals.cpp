#include "shared/net/enet/enet_internals.hpp"

#include <enet/time.h>

#include <algorithm>
#include <cassert>
#include <span>

namespace stockade {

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

void setExpectedRoundTrip(ENetPeer& peer, std::chrono::milliseconds roundTrip) {
    peer.roundTripTime = static_cast<enet_uint32>(roundTrip.count());
}

void setMtu(ENetHost& host, std::size_t bytes) {
    host.mtu = static_cast<enet_uint32>(bytes);
    // A peer takes its host's MTU when it is reset.
    for (ENetPeer& peer : std::span(host.peers, host.peerCount)) enet_peer_reset(&peer);
}

void limitMtu(ENetPeer& peer, std::size_t bytes) { peer.mtu = std::min(peer.mtu, static_cast<enet_uint32>(bytes)); }

std::size_t mtuOf(const ENetPeer& peer) { return peer.mtu; }

std::uint32_t lastAcknowledgementTime(const ENetPeer& peer) { return peer.lastReceiveTime; }

std::uint16_t lastDeliveredSequence(const ENetPeer& peer, std::size_t channel) {
    assert(channel < peer.channelCount);
    return peer.channels[channel].incomingReliableSequenceNumber;
}

} // namespace stockade
