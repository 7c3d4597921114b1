#pragma once

#include "shared/net/channel.hpp"

#include <enet/enet.h>

#include <memory>

namespace stockade {

/// A packet that ENet has not taken yet.
using EnetPacket = std::unique_ptr<ENetPacket, void (*)(ENetPacket*)>;

/// A packet of `size` unset bytes, with the flags that give its channel's kind of delivery.
[[nodiscard]] EnetPacket makePacket(Channel channel, std::size_t size);

/// Hands a packet to ENet, which frees it when it has been sent or, if it is reliable, acknowledged. If ENet refuses
/// it, as for a peer that is not connected, this gives false and `packet` keeps it.
bool sendPacket(ENetPeer& peer, Channel channel, EnetPacket& packet);

} // namespace stockade
