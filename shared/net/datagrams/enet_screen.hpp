#pragma once

#include "shared/net/bytes.hpp"

#include <enet/enet.h>

#include <optional>

namespace stockade {

// ENet trusts its peers: a few bytes make it allocate 128 KiB, walk a long list or end a connection. So it gets only
// datagrams that our own ends could have sent.

/// How far a reliable command may be ahead of the last one delivered on its channel.
inline constexpr int maxCommandsAhead = 512;

/// The cookie in a datagram that is a well-formed connect and nothing else.
[[nodiscard]] std::optional<std::uint32_t> cookieOfConnect(ByteView datagram);

/// Whether a datagram is for one of `peers`, and holds only whole commands of the kinds that we use.
[[nodiscard]] bool isOrdinaryTraffic(ByteView datagram, std::span<const ENetPeer> peers);

} // namespace stockade
