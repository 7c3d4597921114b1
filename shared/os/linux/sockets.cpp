#include "shared/os/per_system.hpp"
#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/sockets/tcp_listener.hpp"
#include "shared/os/system_error.hpp"

namespace stockade {

Descriptor newSocket(int family, int type) {
    return Descriptor(socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), Descriptor::Kind::Socket);
}

int familyOf(const Descriptor& socket) {
    int family = 0;
    socklen_t length = sizeof family;
    getsockopt(socket.number(), SOL_SOCKET, SO_DOMAIN, &family, &length);
    return family;
}

void prepareForDatagrams(const Descriptor& socket, int family) {
    setSocketOption(socket, IP_PKTINFO, 1, IPPROTO_IP);
    if (family == AF_INET6) setSocketOption(socket, IPV6_RECVPKTINFO, 1, IPPROTO_IPV6);
}

void prepareToListen(const Descriptor& socket, int type) {
    if (type == SOCK_STREAM) setSocketOption(socket, SO_REUSEADDR, 1);
}

void shutDownConnection(int socket) { shutdown(socket, SHUT_RDWR); }

std::string lookupFailure(int result) {
    if (result == EAI_NONAME || result == EAI_NODATA || result == EAI_ADDRFAMILY) return "";
    return result == EAI_SYSTEM ? lastSystemError().message() : gai_strerror(result);
}

} // namespace stockade
