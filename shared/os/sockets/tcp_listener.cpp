#include "shared/os/sockets/tcp_listener.hpp"

#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/system_error.hpp"

namespace stockade {

TcpListener listenOnTcp(Endpoint address) {
    Descriptor listener = openSocket(SOCK_STREAM, address.ip);
    // A restarted server must not have to wait for its old connections to expire.
    if (listener) setSocketOption(listener, SO_REUSEADDR, 1);
    if (!listener || !bindSocket(listener, address) || listen(listener.number(), SOMAXCONN) != 0) {
        throw std::system_error(lastSystemError());
    }
    const Endpoint bound = boundEndpointOf(listener);
    return {std::move(listener), bound};
}

void shutDownConnection(int socket) { shutdown(socket, SHUT_RDWR); }

} // namespace stockade
