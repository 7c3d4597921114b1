#include "tests/loopback/tcp_socket.hpp"

#include <netinet/in.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace stockade {
namespace {

sockaddr_in loopbackPort(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

void check(int result, const char* call) {
    if (result != 0) throw std::system_error(errno, std::generic_category(), call);
}

} // namespace

TcpSocket::TcpSocket() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {}

TcpSocket::TcpSocket(std::uint16_t port) : TcpSocket() {
    const sockaddr_in address = loopbackPort(port);
    check(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
}

TcpSocket::~TcpSocket() { close(socket_); }

std::uint16_t TcpSocket::reservePort() const {
    const int yes = 1;
    check(setsockopt(socket_, SOL_SOCKET, SO_REUSEPORT, &yes, sizeof yes), "setsockopt");
    sockaddr_in address = loopbackPort(0);
    socklen_t length = sizeof address;
    check(bind(socket_, reinterpret_cast<const sockaddr*>(&address), length), "bind");
    check(getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &length), "getsockname");
    return ntohs(address.sin_port);
}

bool TcpSocket::send(std::string_view bytes) const {
    return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string TcpSocket::receive() const {
    std::string all;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = recv(socket_, block.data(), block.size(), 0)) > 0;)
        all.append(block.data(), count);
    return all;
}

std::string TcpSocket::ask(std::string_view request) const {
    send(request);
    shutdown(socket_, SHUT_WR);
    return receive();
}

} // namespace stockade
