#pragma once

#include "shared/net/bytes.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <functional>

namespace stockade {

/// Names one of a hub's relays. Only its two ends know it.
enum class RelayId : std::uint64_t { None = 0 };
/// A relayed datagram is  FF FC | relay's id:8 | the datagram.
inline constexpr std::size_t relayHeaderBytes = 10;

/// The way that datagrams take to the other end.
struct Route {
    Endpoint remote; ///< For a relay, the hub.
    /// A machine with several addresses must reply from the one that was asked, or the asker's router and firewall will
    /// take the reply for a stranger's and drop it. Unspecified leaves the choice to the system.
    IpAddress local;
    RelayId relay = RelayId::None;

    [[nodiscard]] bool relayed() const { return relay != RelayId::None; }
    auto operator<=>(const Route&) const = default;
};

using SendDatagram = std::function<void(const Route& to, ByteView datagram)>;

} // namespace stockade
