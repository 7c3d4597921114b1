#pragma once

#include "shared/net/bytes.hpp"
#include "shared/net/channel.hpp"
#include "shared/net/paths/route.hpp"
#include "shared/os/sockets/udp_socket.hpp"

#include <memory>

namespace stockade {

class BackgroundSender;

/// All of the transport's datagrams pass through here, whether they are ENet's or not. It counts them, puts on and
/// takes off the header of a relay, and treats one that cannot be sent as lost on the way.
class DatagramSocket {
public:
    /// Longer datagrams are dropped unread.
    static constexpr std::size_t maxReadBytes = 4096;
    /// The most that one pass over the socket should read, so that a flood cannot hold up a tick or a frame.
    static constexpr int maxReadsAtOnce = 4096;

    struct Datagram {
        /// The route for a reply. Its local address is set only if the socket listens on all addresses: one that
        /// is bound has no choice, and a client follows the system's routes as they change.
        Route from;
        ByteView bytes; ///< In the caller's buffer. Empty for a datagram that was empty or did not fit.
    };

    DatagramSocket();
    DatagramSocket(const DatagramSocket&) = delete;
    DatagramSocket& operator=(const DatagramSocket&) = delete;
    ~DatagramSocket();

    /// Throws std::system_error, naming the address.
    void listen(Endpoint address);

    void send(const Route& to, ByteView datagram);
    /// What is sent between these two calls is gathered, and then goes out on another thread.
    void beginBatch();
    void endBatch();
    /// It lasts as long as the socket.
    [[nodiscard]] SendDatagram sender() { return std::bind_front(&DatagramSocket::send, this); }
    /// Empty if no datagram is waiting.
    [[nodiscard]] std::optional<Datagram> receive(std::span<std::uint8_t> buffer);
    /// Hands over the datagrams that are waiting, up to maxReadsAtOnce.
    void receiveAll(const std::function<void(const Route& from, ByteView datagram)>& handle);
    /// Sleeps until a datagram is waiting, or the deadline.
    void wait(Instant deadline) const { socket_.wait(deadline); }

    [[nodiscard]] Endpoint address() const { return socket_.address(); }
    [[nodiscard]] const LinkTraffic& traffic() const { return traffic_; }

private:
    UdpSocket socket_;
    bool listensOnAll_ = false;
    LinkTraffic traffic_;
    bool batching_ = false;
    std::unique_ptr<BackgroundSender> background_; ///< From the first batch on.
};

} // namespace stockade
