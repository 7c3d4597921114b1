#pragma once

#include "shared/os/clock.hpp"
#include "shared/os/descriptor.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <span>

namespace stockade {

/// A non-blocking UDP socket for IPv4 and IPv6, or for the one that the system has. It may broadcast. Unless it
/// listens, its first send binds it to any free port.
class UdpSocket {
public:
    struct Received {
        Endpoint from;
        std::size_t size = 0; ///< Of the whole datagram. If that is more than the buffer's, the rest is lost.
        /// The address of ours that it was sent to, and that a reply should come from. For a broadcast it is the
        /// interface's address on Linux. For one on Windows, and for an IPv6 multicast, it is unspecified.
        IpAddress local;
    };

    /// Throws std::system_error.
    UdpSocket();

    /// Binds it, and enlarges its buffers for a server's traffic. Only `::` keeps both families. Throws
    /// std::system_error, naming the address.
    void listen(Endpoint address);

    /// False if the system did not take the datagram, as when there is no route or the buffer is full. The system
    /// chooses the source address, unless `source` names one.
    [[nodiscard]] bool send(Endpoint to, std::span<const std::uint8_t> datagram, IpAddress source = {}) const;
    /// Empty if no datagram is waiting.
    [[nodiscard]] std::optional<Received> receive(std::span<std::uint8_t> buffer) const;
    /// Sleeps until a datagram is waiting, a signal is handled, or the deadline.
    void wait(Instant deadline) const;

    [[nodiscard]] Endpoint address() const;
    /// What the system granted, since Linux silently caps the request at net.core.rmem_max.
    [[nodiscard]] int receiveBufferBytes() const;

private:
    void adopt(Descriptor socket, int bufferBytes);

    Descriptor socket_;
    int family_ = 0;
};

} // namespace stockade
