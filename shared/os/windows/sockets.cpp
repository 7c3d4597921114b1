#include "shared/os/per_system.hpp"
#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/sockets/tcp_listener.hpp"

namespace stockade {
namespace {

/// No socket can be opened, and no name looked up, before this has run.
const int winsockStarted = [] {
    WSADATA details;
    return WSAStartup(MAKEWORD(2, 2), &details);
}();

} // namespace

Descriptor newSocket(int family, int type) {
    const SOCKET opened = WSASocketW(family, type, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (opened == INVALID_SOCKET) return Descriptor();
    u_long neverBlocks = 1;
    ioctlsocket(opened, FIONBIO, &neverBlocks);
    // Only the low 32 bits of a handle are ever used.
    return Descriptor(static_cast<int>(opened), Descriptor::Kind::Socket);
}

int familyOf(const Descriptor& socket) {
    WSAPROTOCOL_INFOW details{};
    int length = sizeof details;
    getsockopt(socket.number(), SOL_SOCKET, SO_PROTOCOL_INFOW, reinterpret_cast<char*>(&details), &length);
    return details.iAddressFamily;
}

void prepareForDatagrams(const Descriptor& socket, int family) {
    setSocketOption(socket, IP_PKTINFO, 1, IPPROTO_IP);
    if (family == AF_INET6) setSocketOption(socket, IPV6_PKTINFO, 1, IPPROTO_IPV6);
    // Otherwise a datagram sent to a player who has left makes the next receive fail.
    for (const DWORD report :
         {_WSAIOW(IOC_VENDOR, 12) /* SIO_UDP_CONNRESET */, _WSAIOW(IOC_VENDOR, 15) /* _NETRESET */}) {
        BOOL wanted = FALSE;
        DWORD unused = 0;
        WSAIoctl(socket.number(), report, &wanted, sizeof wanted, nullptr, 0, &unused, nullptr, nullptr);
    }
}

// Here SO_REUSEADDR would let two programs have one port, and a TCP listener can be restarted without it.
void prepareToListen(const Descriptor& socket, int type) {
    if (type == SOCK_DGRAM) setSocketOption(socket, SO_EXCLUSIVEADDRUSE, 1);
}

void shutDownConnection(int socket) { shutdown(socket, SD_BOTH); }

std::string lookupFailure(int result) {
    if (result == WSAHOST_NOT_FOUND || result == WSANO_DATA) return "";
    return std::system_category().message(result);
}

} // namespace stockade
