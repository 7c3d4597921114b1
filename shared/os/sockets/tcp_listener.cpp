#include "shared/os/sockets/tcp_listener.hpp"

#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/system_error.hpp"

namespace stockade {

TcpListener listenOnTcp(Endpoint address) {
    Descriptor listener = openSocket(SOCK_STREAM, address.ip);
    if (listener) prepareToListen(listener, SOCK_STREAM);
    if (!listener || !bindSocket(listener, address) || listen(listener.number(), SOMAXCONN) != 0) {
        throw std::system_error(lastSystemError());
    }
    const Endpoint bound = boundEndpointOf(listener);
    return {std::move(listener), bound};
}

} // namespace stockade
