#include "shared/os/sockets/udp_socket.hpp"

#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/system_error.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

constexpr int clientBufferBytes = 256 * 1024;
/// One tick's datagrams from or to a thousand clients must fit.
constexpr int serverBufferBytes = 4 * 1024 * 1024;

} // namespace

UdpSocket::UdpSocket() {
    Descriptor socket = openSocket(SOCK_DGRAM, IpAddress::Any);
    if (!socket) throw std::system_error(lastSystemError(), "cannot open a UDP socket");
    adopt(std::move(socket), clientBufferBytes);
}

void UdpSocket::listen(Endpoint address) {
    Descriptor socket = openSocket(SOCK_DGRAM, address.ip);
    const bool opened = static_cast<bool>(socket);
    if (opened) prepareToListen(socket, SOCK_DGRAM);
    if (opened) adopt(std::move(socket), serverBufferBytes);
    if (opened && bindSocket(socket_, address)) return;
    const std::error_code cause = lastSystemError();
    const std::string where = address.ip == IpAddress::Any ? "" : " of " + toString(address.ip);
    throw std::system_error(cause, fmt::format("cannot listen on UDP port {}{}", address.port, where));
}

void UdpSocket::adopt(Descriptor socket, int bufferBytes) {
    socket_ = std::move(socket);
    family_ = familyOf(socket_);
    setSocketOption(socket_, SO_BROADCAST, 1);
    setSocketOption(socket_, SO_RCVBUF, bufferBytes);
    setSocketOption(socket_, SO_SNDBUF, bufferBytes);
    prepareForDatagrams(socket_, family_);
}

Endpoint UdpSocket::address() const { return boundEndpointOf(socket_); }

int UdpSocket::receiveBufferBytes() const {
    int bytes = 0;
    socklen_t length = sizeof bytes;
    getsockopt(socket_.number(), SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&bytes), &length);
    return bytes;
}

} // namespace stockade
