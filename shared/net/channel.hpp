#pragma once

#include "shared/os/clock.hpp"

#include <cstddef>
#include <cstdint>

namespace stockade {

/// There is no order between channels. On none of them does a message arrive twice, or changed.
enum class Channel : std::uint8_t {
    Control,    ///< Reliable and in order.
    Bulk,       ///< Reliable and in order, and paced so that a download never holds up Control.
    Unreliable, ///< One datagram, which may be lost or overtaken.
};
inline constexpr std::size_t channelCount = 3;

/// The largest UDP payload that either end sends. A relay adds 10 bytes.
inline constexpr std::size_t maxDatagramBytes = 1200;
/// What every path is taken to carry: an IPv4 packet of 576 bytes, less its headers and a relay's.
inline constexpr std::size_t minDatagramBytes = 538;
/// What ENet (10 bytes) and sealing (18) add to an unreliable message that travels alone.
inline constexpr std::size_t datagramOverheadBytes = 28;
/// The payload budget on a path that carries the largest datagrams. On the smallest it is 492.
inline constexpr std::size_t maxUnreliableBytes = 1154;
/// The largest reliable message. Larger things go in chunks, which may all be sent at once.
inline constexpr std::size_t maxMessageBytes = 32 * 1024;
inline constexpr std::size_t maxHelloBytes = 900;
/// Reliable bytes that may wait for one peer. Past this it is closed as TooSlow.
inline constexpr std::size_t maxBacklogBytes = 32 * 1024 * 1024;
/// A connection that has heard nothing for this long is Lost.
inline constexpr std::chrono::seconds silenceLimit{8};

/// Throws std::length_error for a message too large for its channel, which is the sender's mistake.
void checkMessageSize(Channel channel, std::size_t bytes, std::size_t payloadBudget);

struct LinkQuality {
    Duration roundTrip{};
    float loss = 0; ///< The share of recent unreliable messages from the other end that did not arrive.
    bool relayed = false;
};

/// Totals since the socket was opened. Bytes are UDP payload.
struct LinkTraffic {
    std::uint64_t bytesIn = 0;
    std::uint64_t bytesOut = 0;
    std::uint64_t datagramsIn = 0;
    std::uint64_t datagramsOut = 0;
};

} // namespace stockade
