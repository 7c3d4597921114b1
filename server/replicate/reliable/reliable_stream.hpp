// One client's reliable messages, and their flow control.
//
// Messages wait here for their share of the client's rate, and to share a datagram with its next snapshot. But a client
// that is downloading the map has no snapshots yet by which to measure its link. So there is also a window on the bytes
// that are unacknowledged. It grows while the round trip stays near the least seen, and shrinks when a queue lengthens
// it. Loss does not change the round trip, and so does not shrink the window.
#pragma once

#include "shared/net/server_transport.hpp"
#include "shared/protocol/messages.hpp"

#include <functional>

namespace stockade {

class ReliableStream {
public:
    void queue(const ServerMessage& message) { appendMessage(queued_, message); }
    void queue(const Bytes& encoded) { queued_.insert(queued_.end(), encoded.begin(), encoded.end()); }

    /// Sends as much as the window and `allowance` let it, which may end in the middle of a message. Gives the bytes
    /// that this cost. Both count all headers, and the cost is at most one packet's headers over the allowance.
    std::size_t send(ServerTransport& transport, PeerId peer, std::size_t allowance);
    /// Sends messages that can wait, such as a download's, if no other is queued. They fill only part of the window, so
    /// that one which is queued later goes at once, and with little ahead of it. `next` gives a whole message of at
    /// most so many bytes, or none. Gives the cost, which is within the allowance.
    std::size_t sendSpare(ServerTransport& transport, PeerId peer, std::size_t allowance,
                          const std::function<Bytes(std::size_t)>& next);
    /// Hands the transport all that is queued.
    void flush(ServerTransport& transport, PeerId peer);

    /// Whether the last send() had to leave something.
    [[nodiscard]] bool behind() const { return behind_; }

private:
    void adjustWindow(std::size_t acknowledged, Duration roundTrip);

    Bytes queued_;
    std::size_t sent_ = 0; ///< The bytes at the front of queued_ that have gone.
    bool behind_ = false;
    bool spareFull_ = false; ///< The window is what stopped the last sendSpare().

    std::size_t window_ = 6 * 1024;
    std::size_t backlog_ = 0; ///< The transport's, after the last send().
    Duration minRoundTrip_ = Duration::max();
};

} // namespace stockade
