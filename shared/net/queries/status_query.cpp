#include "shared/net/queries/status_query.hpp"

#include "shared/net/datagrams/connect_failures.hpp"
#include "shared/net/datagrams/datagram_socket.hpp"
#include "shared/net/hub/hub_list.hpp"
#include "shared/net/queries/server_watch.hpp"

#include <thread>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds pause{10};

/// Lets a ServerWatch or a HubList send what is due, and gives it what comes within a short wait.
void exchange(DatagramSocket& socket, auto& asker) {
    asker.update(Instant::clock::now());
    socket.wait(Instant::clock::now() + pause);
    socket.receiveAll(
        [&](const Route& from, ByteView datagram) { asker.receive(from, datagram, Instant::clock::now()); });
}

} // namespace

FoundServer queryStatus(const ServerAddress& server, Duration timeout) {
    DatagramSocket socket;
    ServerWatch watch(server, std::chrono::milliseconds(250), socket.sender(), RouteFinder::Relay::Wanted);
    RouteFinder& finder = watch.finder();
    const Instant lookupDeadline = Instant::clock::now() + lookupTimeout;
    while (!finder.lookedUp() && Instant::clock::now() < lookupDeadline) std::this_thread::sleep_for(pause);

    for (const Instant deadline = Instant::clock::now() + timeout; watch.latest() == nullptr; exchange(socket, watch)) {
        const bool hopeless = !finder.lookedUp() || finder.failure();
        if (hopeless || Instant::clock::now() >= deadline) throw std::runtime_error(finder.timeoutFailure().text);
    }
    const FoundServer& found = *watch.latest();
    if (const auto failure =
            checkKey(server, server.fingerprint, found.status.key, found.fleet.value_or(found.status.key))) {
        throw std::runtime_error(failure->text);
    }
    return found;
}

std::vector<FoundServer> queryHub(const ServerAddress& hub) {
    DatagramSocket socket;
    HubList list(hub, socket.sender(), Instant::clock::now());
    while (!list.complete()) {
        exchange(socket, list);
        if (!list.failure().empty()) throw std::runtime_error(list.failure());
    }
    return list.servers();
}

} // namespace stockade
