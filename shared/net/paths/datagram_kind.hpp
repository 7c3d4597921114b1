#pragma once

#include "shared/net/octets.hpp"

namespace stockade {

/// The first two bytes of a datagram that is not ENet's. ENet would read each as "compressed", which ours never are.
/// FF FF begins a query, an answer, or a message of a hub.
enum class DatagramKind : std::uint16_t { Relayed = 0xFFFC, PathFrame = 0xFFFD, Fragment = 0xFFFE };

[[nodiscard]] inline bool isOfKind(ByteView datagram, DatagramKind kind) {
    return DatagramKind{OctetReader(datagram).number<std::uint16_t>()} == kind;
}

} // namespace stockade
