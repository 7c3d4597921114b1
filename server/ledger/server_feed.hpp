#pragma once

#include "shared/net/server_transport.hpp"

#include <deque>
#include <memory>

namespace stockade {

/// What the ledger has yet to send to one server, in order. A transport copies all that it is given, so it gets only
/// a little at a time, and the rest is shared by all the servers that are to have it.
class ServerFeed {
public:
    using Pieces = std::shared_ptr<const std::vector<Bytes>>;

    void add(Pieces pieces);
    /// Sends the next pieces, as far as the peer has acknowledged those before.
    void pour(ServerTransport& transport, PeerId peer);

    [[nodiscard]] std::size_t waitingBytes() const { return waitingBytes_; }

private:
    std::deque<Pieces> waiting_;
    std::size_t next_ = 0; ///< Of the pieces at the front.
    std::size_t waitingBytes_ = 0;
};

} // namespace stockade
