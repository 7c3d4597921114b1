#include "server/ledger/server_feed.hpp"

#include <utility>

namespace stockade {
namespace {

/// Enough to keep the channel's window full.
constexpr std::size_t maxUnacknowledgedBytes = 64 * 1024;

} // namespace

void ServerFeed::add(Pieces pieces) {
    for (const Bytes& piece : *pieces) waitingBytes_ += piece.size();
    if (!pieces->empty()) waiting_.push_back(std::move(pieces));
}

void ServerFeed::pour(ServerTransport& transport, PeerId peer) {
    if (waiting_.empty()) return;
    for (std::size_t backlog = transport.bulkBacklog(peer); !waiting_.empty() && backlog < maxUnacknowledgedBytes;) {
        const Bytes& piece = (*waiting_.front())[next_];
        transport.send(peer, Channel::Bulk, piece);
        backlog += piece.size();
        waitingBytes_ -= piece.size();
        if (++next_ < waiting_.front()->size()) continue;
        waiting_.pop_front();
        next_ = 0;
    }
}

} // namespace stockade
