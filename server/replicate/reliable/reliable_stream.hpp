#pragma once

#include "shared/net/server_transport.hpp"
#include "shared/protocol/messages.hpp"

namespace stockade {

/// One client's reliable messages, which wait to share a datagram with its next snapshot.
class ReliableStream {
public:
    void queue(const ServerMessage& message) { appendMessage(queued_, message); }
    void queue(const Bytes& encoded) { queued_.insert(queued_.end(), encoded.begin(), encoded.end()); }

    /// Sends all that is queued, and gives how many bytes of a datagram that takes.
    std::size_t send(ServerTransport& transport, PeerId peer);

private:
    Bytes queued_;
};

} // namespace stockade
