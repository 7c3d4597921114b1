// Endpoints in the system's own form. For the sources of shared/os alone, since it includes libuv's header.
#pragma once

#include "shared/os/descriptor.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <uv.h>

namespace stockade {

[[nodiscard]] inline sockaddr_in socketAddressOf(Endpoint endpoint) {
    return {.sin_family = AF_INET,
            .sin_port = htons(endpoint.port),
            .sin_addr = {htonl(static_cast<std::uint32_t>(endpoint.ip))}};
}

[[nodiscard]] inline Endpoint endpointOf(const sockaddr_in& address) {
    return {IpAddress{ntohl(address.sin_addr.s_addr)}, ntohs(address.sin_port)};
}

[[nodiscard]] inline bool bindSocket(const Descriptor& socket, Endpoint endpoint) {
    const sockaddr_in address = socketAddressOf(endpoint);
    return bind(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

[[nodiscard]] inline Endpoint boundEndpointOf(const Descriptor& socket) {
    sockaddr_in address{};
    socklen_t length = sizeof address;
    getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &length);
    return endpointOf(address);
}

inline void setSocketOption(const Descriptor& socket, int option, int value) {
    setsockopt(socket.number(), SOL_SOCKET, option, &value, sizeof value);
}

} // namespace stockade
