// Flow control for a reliable channel.
//
// ENet has a single send window of 64 KiB for all of a peer's channels, so a download handed over whole would hold up
// the others. Each channel therefore has a sliding window of its own, and together they must fit in ENet's. A window
// starts at the oldest unacknowledged packet, which also bounds what the other end holds while it waits for a lost one.
#pragma once

#include "shared/net/enet/enet_packet.hpp"

#include <deque>

namespace stockade {

/// One reliable channel's packets. The peer must be reset before this is destroyed, since ENet's packets point here.
class ReliableQueue {
public:
    ReliableQueue(ENetPeer& peer, Channel channel, std::size_t windowBytes)
        : peer_(peer), channel_(channel), windowBytes_(windowBytes) {}
    ReliableQueue(const ReliableQueue&) = delete;
    ReliableQueue& operator=(const ReliableQueue&) = delete;

    void push(EnetPacket packet);
    /// Slides the window past what has been acknowledged, and hands ENet the packets that then fit.
    void advance();

    /// The bytes from the oldest unacknowledged packet on, sent or not.
    [[nodiscard]] std::size_t backlogBytes() const { return backlogBytes_; }
    /// The same, less the packets that have been acknowledged and wait only for an earlier one.
    [[nodiscard]] std::size_t unacknowledgedBytes() const;

private:
    struct Entry {
        std::size_t bytes = 0;
        bool acknowledged = false;
        EnetPacket packet; ///< Null once ENet has it. Last, since freeing it sets `acknowledged`.
    };

    ENetPeer& peer_;
    Channel channel_;
    std::size_t windowBytes_;
    std::deque<Entry> entries_;
    std::size_t inFlight_ = 0; ///< How many entries at the front have been handed to ENet.
    std::size_t inFlightBytes_ = 0;
    std::size_t backlogBytes_ = 0;
};

} // namespace stockade
