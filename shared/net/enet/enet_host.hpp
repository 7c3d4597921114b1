#pragma once

#include "shared/net/datagrams/datagram_socket.hpp"
#include "shared/net/enet/enet_seam.hpp"

#include <functional>
#include <memory>

namespace stockade {

/// An ENet host on a DatagramSocket, set up with our limits. ENet gets only the datagrams that pass the filter.
class EnetHost final : EnetNetwork {
public:
    /// Sees each datagram first, and says whether ENet may have it.
    using Filter = std::function<bool(const Route& from, ByteView datagram)>;

    EnetHost(std::size_t peerCount, Filter filter);
    EnetHost(const EnetHost&) = delete;
    EnetHost& operator=(const EnetHost&) = delete;

    /// Throws std::system_error, naming the address.
    void listen(Endpoint address) { socket_.listen(address); }
    /// One of the host's peers must be unused.
    ENetPeer& connect(const Route& server, std::uint32_t cookie);

    /// Reads what waits in the socket, up to a bound. An event's packet lasts only for the call of `handle`.
    void service(const std::function<void(const ENetEvent&)>& handle);
    void flush();
    /// As in DatagramSocket.
    void beginBatch() { socket_.beginBatch(); }
    void endBatch() { socket_.endBatch(); }
    /// Sends a datagram that is not ENet's.
    void sendRaw(const Route& to, ByteView datagram) { socket_.send(to, datagram); }
    [[nodiscard]] SendDatagram rawSender() { return socket_.sender(); }
    /// Sleeps until a datagram is waiting, or the deadline.
    void wait(Instant deadline) const { socket_.wait(deadline); }

    [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    [[nodiscard]] std::size_t indexOf(const ENetPeer& peer) const { return &peer - host_->peers; }
    /// The route to a peer that is connected or connecting.
    [[nodiscard]] Route routeOf(const ENetPeer& peer) const { return paths_[pathOf(peer.address)].route; }
    [[nodiscard]] Path& pathTo(const ENetPeer& peer) { return paths_[pathOf(peer.address)]; }
    /// ENet does not notice.
    void moveTo(const ENetPeer& peer, const Route& route) { paths_.move(pathOf(peer.address), route); }
    [[nodiscard]] Endpoint address() const { return socket_.address(); }
    [[nodiscard]] const LinkTraffic& traffic() const { return socket_.traffic(); }

private:
    void sendDatagram(PathId path, ByteView datagram) override;
    std::optional<Arrival> receiveDatagram(std::span<std::uint8_t> buffer) noexcept override;
    std::optional<Arrival> admit(const Route& from, ByteView datagram, std::span<std::uint8_t> buffer);
    [[nodiscard]] std::optional<PathId> findPath(const Route& from, ByteView datagram) const;
    PathId openPath(const Route& route);

    Filter filter_;
    DatagramSocket socket_;
    PathTable paths_;
    int readsLeft_ = 0; ///< In this service(). It drops to 0 when the socket is empty.
    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
};

} // namespace stockade
