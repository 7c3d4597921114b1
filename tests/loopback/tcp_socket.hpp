#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stockade {

/// A blocking TCP socket on loopback, to say what no HTTP client would.
class TcpSocket {
public:
    TcpSocket();
    /// Connects. Throws std::system_error.
    explicit TcpSocket(std::uint16_t port);
    TcpSocket(const TcpSocket&) = delete;
    TcpSocket& operator=(const TcpSocket&) = delete;
    ~TcpSocket();

    /// Gives a port that refuses calls, and that nobody gets unless they ask for it by number.
    [[nodiscard]] std::uint16_t reservePort() const;

    /// False once the other end has hung up.
    bool send(std::string_view bytes) const;
    /// All that comes until the other end hangs up.
    [[nodiscard]] std::string receive() const;
    /// Sends, says that no more follows, and receives.
    [[nodiscard]] std::string ask(std::string_view request) const;

private:
    int socket_;
};

} // namespace stockade
