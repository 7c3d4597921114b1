// Filtering of datagrams before ENet reads them.
//
// ENet trusts its peers: a few bytes can make it allocate 128 KiB, walk a long list or end a connection. So each
// datagram is first parsed here, by the layouts of enet/protocol.h, and passes only if our own ends could have sent it.
#pragma once

#include "shared/net/bytes.hpp"

#include <enet/enet.h>

#include <optional>

namespace stockade {

/// How far a reliable command may be ahead of the last one delivered on its channel.
inline constexpr int maxCommandsAhead = 512;

/// The cookie that a connect carries. Empty unless the datagram is one well-formed connect and nothing else.
[[nodiscard]] std::optional<std::uint32_t> cookieOfConnect(ByteView datagram);

/// Whether a datagram is for one of `peers`, and holds only whole commands of the kinds that we use.
[[nodiscard]] bool isOrdinaryTraffic(ByteView datagram, std::span<const ENetPeer> peers);

/// The index of the peer that an ENet datagram names. For any other datagram it is one that no peer has.
[[nodiscard]] std::size_t peerIndexOf(ByteView datagram);

} // namespace stockade
