#include "shared/os/sockets/socket_address.hpp"

#include <bit>

namespace stockade {

SocketAddress socketAddressOf(Endpoint endpoint, int family) {
    const auto& [ip, port] = endpoint;
    if (family == AF_INET && (ip.isV4() || ip.isUnspecified())) {
        const auto address = std::bit_cast<in_addr>(ip.isV4() ? htonl(ip.v4Bits()) : 0);
        return {.v4 = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = address}};
    }
    SocketAddress address{
        .v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = std::bit_cast<in6_addr>(ip.bytes)}};
    address.v6.sin6_scope_id = ip.scope;
    return address;
}

Endpoint endpointOf(const sockaddr& address) {
    if (address.sa_family == AF_INET) {
        const auto& v4 = reinterpret_cast<const sockaddr_in&>(address);
        return {IpAddress::v4(ntohl(v4.sin_addr.s_addr)), ntohs(v4.sin_port)};
    }
    const auto& v6 = reinterpret_cast<const sockaddr_in6&>(address);
    return {{std::bit_cast<decltype(IpAddress::bytes)>(v6.sin6_addr), v6.sin6_scope_id}, ntohs(v6.sin6_port)};
}

Descriptor openSocket(int type, IpAddress local) {
    if (local.isV4()) return newSocket(AF_INET, type);
    Descriptor both = newSocket(AF_INET6, type);
    if (!both && local.isUnspecified()) return newSocket(AF_INET, type);
    // The default differs between systems, and an administrator can change it.
    if (both) setSocketOption(both, IPV6_V6ONLY, 0, IPPROTO_IPV6);
    return both;
}

bool bindSocket(const Descriptor& socket, Endpoint endpoint) {
    const SocketAddress address = socketAddressOf(endpoint, familyOf(socket));
    return bind(socket.number(), &address.any, address.size()) == 0;
}

Endpoint boundEndpointOf(const Descriptor& socket) {
    SocketAddress address{};
    socklen_t length = sizeof address;
    getsockname(socket.number(), &address.any, &length);
    return endpointOf(address.any);
}

} // namespace stockade
