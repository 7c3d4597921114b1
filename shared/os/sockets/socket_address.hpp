// Sockets and endpoints in the system's own form. For the sources of shared/os alone, since it includes libuv's header.
#pragma once

#include "shared/os/descriptor.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <uv.h>

namespace stockade {

union SocketAddress {
    sockaddr_in6 v6; ///< First, since it is the largest and `{}` clears the first.
    sockaddr_in v4;
    sockaddr any;

    [[nodiscard]] socklen_t size() const { return any.sa_family == AF_INET ? sizeof v4 : sizeof v6; }
};

/// For a socket of `family`. An IPv6 socket takes IPv4 addresses in their mapped form, and an IPv4 socket takes `::`
/// as 0.0.0.0. Any other IPv6 address stays as it is, for the system to refuse.
[[nodiscard]] SocketAddress socketAddressOf(Endpoint endpoint, int family);
/// The address must be of one of the two families.
[[nodiscard]] Endpoint endpointOf(const sockaddr& address);

/// A non-blocking socket that can be bound to `local`. For `::` it serves both families, or IPv4 alone on a system
/// without IPv6. Empty on failure: see lastSystemError().
[[nodiscard]] Descriptor openSocket(int type, IpAddress local);
[[nodiscard]] bool bindSocket(const Descriptor& socket, Endpoint endpoint);
[[nodiscard]] Endpoint boundEndpointOf(const Descriptor& socket);

// Each system defines these four.

[[nodiscard]] int familyOf(const Descriptor& socket);
/// A socket that does not block, and that no child inherits.
[[nodiscard]] Descriptor newSocket(int family, int type);
/// Makes each datagram come with the address that it was sent to, and keeps errors of earlier sends out of receiving.
void prepareForDatagrams(const Descriptor& socket, int family);
/// Before a listener is bound: it must not share its port, nor have to wait for its last run's connections to expire.
void prepareToListen(const Descriptor& socket, int type);

inline void setSocketOption(const Descriptor& socket, int option, int value, int level = SOL_SOCKET) {
    setsockopt(socket.number(), level, option, reinterpret_cast<const char*>(&value), sizeof value);
}

} // namespace stockade
