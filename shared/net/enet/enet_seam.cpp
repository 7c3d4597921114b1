#include "shared/net/enet/enet_seam.hpp"

#include "shared/os/clock.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>
#include <stdexcept>
#include <utility>

namespace stockade {
namespace {

/// No real socket has this number.
constexpr ENetSocket standInSocket = std::numeric_limits<int>::max();

thread_local EnetNetwork* currentNetwork = nullptr;
thread_local bool socketWasRequested = false;

EnetNetwork& networkInScope() {
    assert(currentNetwork != nullptr);
    return *currentNetwork;
}

} // namespace

EnetScope::EnetScope(EnetNetwork& network) : outer_(std::exchange(currentNetwork, &network)) {}

EnetScope::~EnetScope() { currentNetwork = outer_; }

ENetHost* createEnetHost(std::size_t peerCount, std::size_t channels) {
    socketWasRequested = false;
    // No bandwidth limits: with any, ENet drops unreliable packets as it sees fit.
    ENetHost* host = enet_initialize() == 0 ? enet_host_create(nullptr, peerCount, channels, 0, 0) : nullptr;
    if (host == nullptr) throw std::bad_alloc();
    if (socketWasRequested) return host;
    enet_host_destroy(host);
    throw std::runtime_error("this ENet library does not let its socket and clock be replaced; use one that was "
                             "linked without -Bsymbolic-functions, such as Debian's");
}

ENetAddress enetAddressOf(PathId path) { return {.host = static_cast<enet_uint32>(path), .port = 1}; }

PathId pathOf(const ENetAddress& address) { return PathId{address.host}; }

} // namespace stockade

// NOLINTBEGIN(readability-identifier-naming): the names are ENet's.
extern "C" {

enet_uint32 enet_time_get() {
    const stockade::Duration time = stockade::Instant::clock::now().time_since_epoch();
    return static_cast<enet_uint32>(std::chrono::duration_cast<std::chrono::milliseconds>(time).count());
}

ENetSocket enet_socket_create(ENetSocketType /*type*/) {
    stockade::socketWasRequested = true;
    return stockade::standInSocket;
}

// The real socket is the EnetNetwork's to set up and to close.
int enet_socket_set_option(ENetSocket /*socket*/, ENetSocketOption /*option*/, int /*value*/) { return 0; }
void enet_socket_destroy(ENetSocket /*socket*/) {}

int enet_socket_send(ENetSocket /*socket*/, const ENetAddress* to, const ENetBuffer* parts, std::size_t partCount) {
    std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> datagram;
    std::size_t size = 0;
    for (const ENetBuffer& part : std::span(parts, partCount)) {
        assert(size + part.dataLength <= datagram.size());
        std::copy_n(static_cast<const std::uint8_t*>(part.data), part.dataLength, datagram.data() + size);
        size += part.dataLength;
    }
    stockade::networkInScope().sendDatagram(stockade::pathOf(*to), {datagram.data(), size});
    return static_cast<int>(size);
}

int enet_socket_receive(ENetSocket /*socket*/, ENetAddress* from, ENetBuffer* buffers, std::size_t bufferCount) {
    assert(bufferCount == 1);
    const auto arrival =
        stockade::networkInScope().receiveDatagram({static_cast<std::uint8_t*>(buffers->data), buffers->dataLength});
    if (!arrival) return 0;
    *from = stockade::enetAddressOf(arrival->path);
    return static_cast<int>(arrival->size);
}
}
// NOLINTEND(readability-identifier-naming)
