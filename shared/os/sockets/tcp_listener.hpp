#pragma once

#include "shared/os/descriptor.hpp"
#include "shared/os/sockets/ip_address.hpp"

namespace stockade {

/// A listening TCP socket, for a library to accept connections from.
struct TcpListener {
    Descriptor socket;
    Endpoint address; ///< With the real port, if port 0 was asked for.
};

/// Throws std::system_error.
[[nodiscard]] TcpListener listenOnTcp(Endpoint address);

/// Ends a connection in both directions. Its owner sees it end, and must still close the socket.
void shutDownConnection(int socket);

} // namespace stockade
