#pragma once

#include "shared/net/address.hpp"
#include "shared/net/bytes.hpp"
#include "shared/net/channel.hpp"

#include <enet/enet.h>

#include <functional>
#include <memory>

namespace stockade {

struct ReleasePacket {
    void operator()(ENetPacket* packet) const;
};
/// One reference to a packet. ENet takes its own while it sends, so a send that fails leaks nothing.
using EnetPacket = std::unique_ptr<ENetPacket, ReleasePacket>;

/// Of unset bytes, to be delivered as the channel promises.
[[nodiscard]] EnetPacket makePacket(Channel channel, std::size_t size);

[[nodiscard]] Endpoint endpointOf(const ENetAddress& address);

/// ENet doubles its wait each time that it sends something again, so a few losses in a row would stall a channel for
/// many seconds. Call this often to keep the wait short.
void limitBackoff(ENetPeer& peer);

/// A UDP socket with ENet on it, set up with our limits.
class EnetHost {
public:
    /// Sees each datagram first, and says whether ENet may have it.
    using Filter = std::function<bool(Endpoint from, ByteView datagram)>;

    EnetHost(std::size_t peerCount, Filter filter);
    EnetHost(const EnetHost&) = delete;
    EnetHost& operator=(const EnetHost&) = delete;

    /// Throws std::system_error, naming the address.
    void listen(Endpoint address);
    /// A peer must be free.
    ENetPeer& connect(Endpoint server, std::uint32_t cookie);

    /// Reads what waits in the socket, up to a bound. An event's packet lasts only for the call of `handle`.
    void service(const std::function<void(const ENetEvent&)>& handle);
    void flush();
    void sendRaw(Endpoint to, ByteView datagram);

    enum class Wake { ForDatagrams, NotForDatagrams };
    /// False if the deadline came before a readable descriptor or a signal.
    bool wait(Instant deadline, std::span<const int> descriptors, Wake wake = Wake::ForDatagrams) const;

    [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    [[nodiscard]] Endpoint address() const;
    [[nodiscard]] const LinkTraffic& traffic() const { return traffic_; }

private:
    static int intercept(ENetHost* host, ENetEvent* event) noexcept;
    void countSent();

    Filter filter_;
    LinkTraffic traffic_;
    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
};

} // namespace stockade
