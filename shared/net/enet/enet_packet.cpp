#include "shared/net/enet/enet_packet.hpp"

#include <new>
#include <tuple>

namespace stockade {

EnetPacket makePacket(Channel channel, std::size_t size) {
    // Sequenced unreliable packets would wait for lost reliable ones, and every 65,536th would turn reliable.
    const auto delivery = channel == Channel::Unreliable ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    EnetPacket packet(enet_packet_create(nullptr, size, delivery), enet_packet_destroy);
    if (!packet) throw std::bad_alloc();
    return packet;
}

bool sendPacket(ENetPeer& peer, Channel channel, EnetPacket& packet) {
    if (enet_peer_send(&peer, static_cast<enet_uint8>(channel), packet.get()) != 0) return false;
    std::ignore = packet.release();
    return true;
}

} // namespace stockade
