#include "shared/net/datagrams/reliable_queue.hpp"

#include "shared/net/datagrams/enet_screen.hpp"

namespace stockade {

void ReliableQueue::push(EnetPacket packet) {
    backlogBytes_ += packet->dataLength;
    packets_.push_back(std::move(packet));
    advance();
}

void ReliableQueue::advance() {
    // ENet drops its references to a packet as the parts are acknowledged, which leaves ours.
    while (handedOver_ > 0 && packets_.front()->referenceCount == 1) {
        handedOverBytes_ -= packets_.front()->dataLength;
        backlogBytes_ -= packets_.front()->dataLength;
        packets_.pop_front();
        --handedOver_;
    }
    constexpr std::size_t windowPackets = maxCommandsAhead / 2; // The other half is for fragments.
    while (handedOver_ < std::min(packets_.size(), windowPackets)) {
        ENetPacket* next = packets_[handedOver_].get();
        if (handedOver_ > 0 && handedOverBytes_ + next->dataLength > windowBytes_) return;
        if (enet_peer_send(&peer_, static_cast<enet_uint8>(channel_), next) != 0) return;
        handedOverBytes_ += next->dataLength;
        ++handedOver_;
    }
}

} // namespace stockade
