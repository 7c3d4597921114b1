#include "shared/net/enet/reliable_queue.hpp"

#include "shared/net/enet/enet_filter.hpp"

#include <algorithm>

namespace stockade {

void ReliableQueue::push(EnetPacket packet) {
    const std::size_t bytes = packet->dataLength;
    backlogBytes_ += bytes;
    entries_.push_back({bytes, false, std::move(packet)});
    // ENet frees a packet when all its fragments are acknowledged. A deque keeps its entries where they are.
    ENetPacket& queued = *entries_.back().packet;
    queued.userData = &entries_.back().acknowledged;
    queued.freeCallback = [](ENetPacket* freed) { *static_cast<bool*>(freed->userData) = true; };
    advance();
}

void ReliableQueue::advance() {
    while (inFlight_ > 0 && entries_.front().acknowledged) {
        inFlightBytes_ -= entries_.front().bytes;
        backlogBytes_ -= entries_.front().bytes;
        entries_.pop_front();
        --inFlight_;
    }
    constexpr std::size_t windowPackets = maxCommandsAhead / 2; // The other half is for fragments.
    while (inFlight_ < std::min(entries_.size(), windowPackets)) {
        Entry& next = entries_[inFlight_];
        if (inFlight_ > 0 && inFlightBytes_ + next.bytes > windowBytes_) return;
        if (!sendPacket(peer_, channel_, next.packet)) return;
        inFlightBytes_ += next.bytes;
        ++inFlight_;
    }
}

std::size_t ReliableQueue::unacknowledgedBytes() const {
    std::size_t bytes = backlogBytes_;
    for (std::size_t row = 0; row < inFlight_; ++row) bytes -= entries_[row].acknowledged ? entries_[row].bytes : 0;
    return bytes;
}

} // namespace stockade
