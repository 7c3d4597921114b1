#pragma once

#include "shared/net/datagrams/enet_host.hpp"

#include <deque>

namespace stockade {

/// Hands one reliable channel's packets to ENet a window at a time. ENet has a single window of 64 KiB for all of a
/// peer's channels, so a download handed over whole would hold up the others. The window starts at the oldest packet
/// not acknowledged, which also bounds what the other end must hold while it waits for a lost one.
class ReliableQueue {
public:
    ReliableQueue(ENetPeer& peer, Channel channel, std::size_t windowBytes)
        : peer_(peer), channel_(channel), windowBytes_(windowBytes) {}

    void push(EnetPacket packet);
    /// Lets go of what has been acknowledged, and hands over what then fits.
    void advance();

    /// Not yet acknowledged.
    [[nodiscard]] std::size_t backlogBytes() const { return backlogBytes_; }

private:
    ENetPeer& peer_;
    Channel channel_;
    std::size_t windowBytes_;
    std::deque<EnetPacket> packets_;
    std::size_t handedOver_ = 0; ///< How many at the front ENet has.
    std::size_t handedOverBytes_ = 0;
    std::size_t backlogBytes_ = 0;
};

} // namespace stockade
