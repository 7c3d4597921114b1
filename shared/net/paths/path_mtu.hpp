// Path MTU discovery, by probing (RFC 8899).
//
// A tunnel may drop large datagrams and say nothing, in one direction only, and from any moment. So each end starts at
// a size that every path carries, and sends padded probes to find the largest that arrives. From then on it asks once a
// second for the largest datagram that has arrived. If that is less than it has sent, it probes its size again, and
// starts over if that fails.
//
// A lost probe may be chance, so a size fails only after several. The size in use has always been acknowledged.
#pragma once

#include "shared/net/channel.hpp"
#include "shared/net/paths/path_frames.hpp"

namespace stockade {

/// The sending end's part, for one direction.
class PathMtu {
public:
    [[nodiscard]] std::size_t bytes() const { return confirmed_; }

    /// Notes the size of a datagram of the connection's own traffic.
    void noteSent(std::size_t bytes) { largestSent_ = std::max(largestSent_, bytes); }
    /// A SizeProbe or a SizeQuery to send, if one is due.
    [[nodiscard]] std::optional<path::Frame> poll(Instant now, Duration roundTrip);
    void take(path::SizeAck ack);
    void take(path::SizeReport report);

private:
    void startProbing(std::size_t bytes);
    void onProbeFailed(Instant now);
    /// Probes halfway between what is known to fit and known not to, unless they are close enough.
    void narrow();

    std::size_t confirmed_ = minDatagramBytes;
    std::size_t tooLarge_ = maxDatagramBytes + 1;
    std::size_t probing_ = maxDatagramBytes; ///< 0 when no probe is under way.
    int probesSent_ = 0;
    Instant probeDue_ = Instant::min();
    Instant raiseDue_ = Instant::max(); ///< When to see whether the path has grown.

    Instant queryDue_ = Instant::min();
    std::size_t largestSent_ = 0;       ///< Since the last SizeQuery.
    std::size_t largestAskedAbout_ = 0; ///< Before it.
};

} // namespace stockade
