#pragma once

#include "shared/net/bytes.hpp"
#include "shared/os/sockets/udp_socket.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace stockade {

/// Sends batches of datagrams, in order, on a thread of its own. The system takes about 5 microseconds over each, which
/// for a thousand clients would be an eighth of every tick.
class BackgroundSender {
public:
    /// A batch that finds this many waiting is lost, as it would be in a full socket buffer.
    static constexpr std::size_t maxWaitingBatches = 64;

    explicit BackgroundSender(const UdpSocket& socket);
    BackgroundSender(const BackgroundSender&) = delete;
    BackgroundSender& operator=(const BackgroundSender&) = delete;
    /// Waits until the batches that have ended are sent.
    ~BackgroundSender();

    /// As UdpSocket::send(), once the batch has ended.
    void add(Endpoint to, ByteView datagram, IpAddress source);
    void endBatch();

private:
    struct Envelope {
        Endpoint to;
        IpAddress source;
        std::size_t size = 0;
    };
    struct DatagramBatch {
        std::vector<Envelope> envelopes;
        Bytes bytes; ///< Of one datagram after another.
    };

    void sendBatches();

    const UdpSocket& socket_;
    DatagramBatch open_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<DatagramBatch> waiting_;
    bool ending_ = false;
    std::jthread thread_;
};

} // namespace stockade
