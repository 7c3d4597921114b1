// The seam under ENet.
//
// Left alone, ENet opens its own IPv4 socket, reads whatever comes, and times its peers by the wall clock. But it does
// all of that through a few public functions, enet_socket_* and enet_time_get, and the dynamic linker prefers a
// program's definition of a function to a library's. So we define them: ENet's datagrams pass through an EnetNetwork,
// its addresses are stand-ins for paths, and its time is the steady clock's.
//
// This holds for every ENet host in the program. None may be given an address to bind, or a time to wait.
#pragma once

#include "shared/net/bytes.hpp"
#include "shared/net/paths/path_table.hpp"

#include <enet/enet.h>

namespace stockade {

/// What ENet takes for its socket.
class EnetNetwork {
public:
    struct Arrival {
        PathId path{};
        std::size_t size = 0;
    };

    /// ENet is never told of a failure, since it would then skip its remaining peers.
    virtual void sendDatagram(PathId path, ByteView datagram) = 0;
    /// Puts the next datagram for ENet in the buffer. Empty if there is none for now.
    virtual std::optional<Arrival> receiveDatagram(std::span<std::uint8_t> buffer) = 0;

protected:
    ~EnetNetwork() = default;
};

/// While it lasts, ENet's input and output on this thread go to `network`. Scopes may nest.
class EnetScope {
public:
    explicit EnetScope(EnetNetwork& network);
    EnetScope(const EnetScope&) = delete;
    EnetScope& operator=(const EnetScope&) = delete;
    ~EnetScope();

private:
    EnetNetwork* outer_;
};

/// A host with no socket of its own, to be serviced and flushed inside an EnetScope. Throws std::runtime_error if the
/// ENet library ignores the seam.
[[nodiscard]] ENetHost* createEnetHost(std::size_t peerCount, std::size_t channels);

/// The stand-in address by which ENet knows a path, and its inverse.
[[nodiscard]] ENetAddress enetAddressOf(PathId path);
[[nodiscard]] PathId pathOf(const ENetAddress& address);

} // namespace stockade
