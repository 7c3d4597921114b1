#include "server/replicate/reliable/reliable_stream.hpp"

#include "server/replicate/rate/pacer.hpp"

#include <algorithm>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t minWindow = 3 * 1024;
/// More than the transport's own window, so that on a fast link it never runs dry between two ticks.
constexpr std::size_t maxWindow = 256 * 1024;
/// Well within the transport's window, so that spare messages never wait there.
constexpr std::size_t maxSpareBacklog = 32 * 1024;
/// A smaller message would be mostly headers.
constexpr std::size_t minSpareBytes = 128;
// By how much the round trip exceeds the least, and a share of that for jitter, of which a long route has more.
constexpr int jitterShare = 5;
constexpr Duration growBelow = 15ms;
constexpr Duration shrinkAbove = 100ms;

} // namespace

std::size_t ReliableStream::send(ServerTransport& transport, PeerId peer, std::size_t allowance) {
    if (queued_.empty()) return 0;
    if (queued_.size() - sent_ > maxBacklogBytes) {
        flush(transport, peer); // The transport then closes the peer as too slow.
        return 0;
    }
    const std::size_t backlog = transport.bulkBacklog(peer);
    adjustWindow(backlog_ - std::min(backlog, backlog_), transport.quality(peer).roundTrip);

    // A packet for each datagram, so that the window moves on with each acknowledgement.
    const std::size_t datagram = transport.payloadBudget(peer);
    const std::size_t first = sent_;
    std::size_t cost = 0;
    while (sent_ < queued_.size() && cost < allowance && backlog + sent_ - first < window_) {
        const std::size_t size = std::min({datagram, queued_.size() - sent_, allowance - cost});
        transport.send(peer, Channel::Bulk, ByteView(queued_).subspan(sent_, size));
        sent_ += size;
        cost += size + wireOverheadBytes;
    }
    backlog_ = transport.bulkBacklog(peer);
    behind_ = sent_ < queued_.size();
    if (2 * sent_ >= queued_.size()) {
        queued_ = Bytes(queued_.begin() + static_cast<std::ptrdiff_t>(sent_), queued_.end());
        sent_ = 0;
    }
    return cost;
}

std::size_t ReliableStream::sendSpare(ServerTransport& transport, PeerId peer, std::size_t allowance,
                                      const std::function<Bytes(std::size_t)>& next) {
    if (!queued_.empty()) return 0;
    std::size_t backlog = transport.bulkBacklog(peer);
    adjustWindow(backlog_ - std::min(backlog, backlog_), transport.quality(peer).roundTrip);
    const std::size_t limit = std::min(window_ / 2, maxSpareBacklog);
    const std::size_t datagram = transport.payloadBudget(peer);
    std::size_t cost = 0;
    while (backlog < limit && cost + wireOverheadBytes + minSpareBytes <= allowance) {
        const Bytes message = next(std::min(datagram, allowance - cost - wireOverheadBytes));
        if (message.empty()) break;
        transport.send(peer, Channel::Bulk, message);
        backlog += message.size();
        cost += message.size() + wireOverheadBytes;
    }
    spareFull_ = backlog >= limit && limit < maxSpareBacklog;
    backlog_ = transport.bulkBacklog(peer);
    return cost;
}

void ReliableStream::flush(ServerTransport& transport, PeerId peer) {
    for (std::size_t at = sent_; at < queued_.size(); at += maxMessageBytes) {
        const std::size_t size = std::min(maxMessageBytes, queued_.size() - at);
        transport.send(peer, Channel::Bulk, ByteView(queued_).subspan(at, size));
    }
    *this = {};
}

void ReliableStream::adjustWindow(std::size_t acknowledged, Duration roundTrip) {
    minRoundTrip_ = std::min(minRoundTrip_, roundTrip);
    const Duration queued = roundTrip - minRoundTrip_ - minRoundTrip_ / jitterShare;
    if (queued > shrinkAbove) {
        window_ = std::max(window_ - std::min(window_, acknowledged / 2), minWindow);
    } else if (queued < growBelow && (behind_ || spareFull_)) {
        window_ = std::min(window_ + 2 * acknowledged, maxWindow);
    }
}

} // namespace stockade
