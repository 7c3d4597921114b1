#include "shared/os/sockets/udp_socket.hpp"

#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/system_error.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>

namespace stockade {
namespace {

constexpr int clientBufferBytes = 256 * 1024;
/// One tick's datagrams from or to a thousand clients must fit.
constexpr int serverBufferBytes = 4 * 1024 * 1024;

void setBufferSizes(const Descriptor& socket, int bytes) {
    setSocketOption(socket, SO_RCVBUF, bytes);
    setSocketOption(socket, SO_SNDBUF, bytes);
}

} // namespace

UdpSocket::UdpSocket() : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    if (!socket_) throw std::system_error(lastSystemError(), "cannot open a UDP socket");
    setSocketOption(socket_, SO_BROADCAST, 1);
    setBufferSizes(socket_, clientBufferBytes);
}

void UdpSocket::listen(Endpoint address) {
    if (!bindSocket(socket_, address)) {
        const std::error_code cause = lastSystemError();
        throw std::system_error(cause,
                                fmt::format("cannot listen on UDP port {} of {}", address.port, toString(address.ip)));
    }
    setBufferSizes(socket_, serverBufferBytes);
}

bool UdpSocket::send(Endpoint to, std::span<const std::uint8_t> datagram) const {
    const sockaddr_in address = socketAddressOf(to);
    return sendto(socket_.number(), datagram.data(), datagram.size(), 0, reinterpret_cast<const sockaddr*>(&address),
                  sizeof address) >= 0;
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    sockaddr_in from{};
    socklen_t length = sizeof from;
    const ssize_t size = recvfrom(socket_.number(), buffer.data(), buffer.size(), MSG_TRUNC,
                                  reinterpret_cast<sockaddr*>(&from), &length);
    if (size < 0) return std::nullopt;
    return Received{endpointOf(from), static_cast<std::size_t>(size)};
}

void UdpSocket::wait(Instant deadline) const {
    const Instant now = Instant::clock::now();
    const std::chrono::nanoseconds left = std::max(deadline, now) - now;
    const timespec timeout{.tv_sec = left.count() / std::nano::den, .tv_nsec = left.count() % std::nano::den};
    pollfd readable{.fd = socket_.number(), .events = POLLIN};
    ppoll(&readable, 1, &timeout, nullptr);
}

Endpoint UdpSocket::address() const { return boundEndpointOf(socket_); }

int UdpSocket::receiveBufferBytes() const {
    int bytes = 0;
    socklen_t length = sizeof bytes;
    getsockopt(socket_.number(), SOL_SOCKET, SO_RCVBUF, &bytes, &length);
    return bytes;
}

} // namespace stockade
