#include "shared/net/datagrams/datagram_socket.hpp"
#include "shared/net/hub/hub_registration.hpp"
#include "shared/net/paths/route_finder.hpp"
#include "shared/net/queries/status_query.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/process_usage.hpp"
#include "tests/e2e/harness/test_hub.hpp"

#include <algorithm>
#include <list>
#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t machineCount = 200;
constexpr int serversPerMachine = 50;
constexpr Duration tick = 16'667us;
constexpr std::size_t snapshotBytes = 1100;
constexpr std::size_t inputBytes = 70;

/// An address of its own on loopback, with servers behind one socket and a player behind another. The player is relayed
/// to the first of those servers. Both ends run the real code for the hub, and send traffic of the sizes of play.
struct Machine {
    Machine(const ServerAddress& hub, std::uint32_t number) {
        const IpAddress ip = IpAddress::v4(0x7F010001 + number);
        serversSocket.listen({ip, 0});
        playersSocket.listen({ip, 0});
        for (int count = 0; count < serversPerMachine; ++count) {
            servers.emplace_back(HubRegistration::Settings{hub, Identity::generate(), true, serversSocket.address()},
                                 serversSocket.sender());
        }
        player.emplace(parseServerAddress(servers.front().status().invite), playersSocket.sender());
    }

    [[nodiscard]] const Route* relay() const {
        return !player->routes().empty() && player->routes().back().relayed() ? &player->routes().back() : nullptr;
    }

    DatagramSocket serversSocket;
    DatagramSocket playersSocket;
    std::list<HubRegistration> servers;
    std::optional<RouteFinder> player;
};

class Load {
public:
    explicit Load(const ServerAddress& hub) {
        for (std::uint32_t number = 0; number < machineCount; ++number) machines_.emplace_back(hub, number);
    }

    /// Runs in real time. Servers start one after another over the first 10 s, as they would not all renew at once.
    void run(Duration time) {
        const Instant start = Instant::clock::now();
        for (Instant due = start; due < start + time; due += tick, ++ticks_) {
            std::this_thread::sleep_until(due);
            for (Machine& machine : machines_) turn(machine, Instant::clock::now());
        }
    }

    [[nodiscard]] auto relayedPlayers() const { return std::ranges::count_if(machines_, &Machine::relay); }

    std::uint64_t sent = 0;
    std::uint64_t arrived = 0;

private:
    void turn(Machine& machine, Instant now) {
        machine.serversSocket.receiveAll([&](const Route& from, ByteView datagram) {
            arrived += from.relayed() ? 1 : 0;
            if (from.relayed()) return;
            for (HubRegistration& server : machine.servers) server.receive(from, datagram, now);
        });
        machine.playersSocket.receiveAll([&](const Route& from, ByteView datagram) {
            arrived += from.relayed() ? 1 : 0;
            machine.player->receive(from, datagram, now);
        });
        int started = 1 + ticks_ * serversPerMachine / 600;
        for (HubRegistration& server : machine.servers) {
            if (started-- > 0) server.update(status_, now);
        }
        const Route* relay = machine.relay();
        if (relay == nullptr) {
            if (ticks_ % 15 == 0 && machine.player->lookedUp()) machine.player->askHub(now);
            return;
        }
        machine.playersSocket.send(*relay, Bytes(inputBytes));
        if (ticks_ % 2 == 0) machine.serversSocket.send(*relay, Bytes(snapshotBytes));
        sent += ticks_ % 2 == 0 ? 2 : 1;
    }

    std::list<Machine> machines_;
    ServerStatus status_{.name = "A server of friends", .map = "greenvale", .mode = "survival", .maxPlayers = 16};
    int ticks_ = 0;
};

} // namespace

void benchHub(Report& report) {
    const TestHub hub;
    const ServerAddress address = parseHubAddress(hub.address());
    Load load(address);
    load.run(12s);

    const std::uint64_t sentBefore = load.sent;
    const std::uint64_t arrivedBefore = load.arrived;
    const double processorBefore = processorSeconds(hub);
    const double began = wallSeconds();
    load.run(30s);
    const double seconds = wallSeconds() - began;
    const auto sent = static_cast<double>(load.sent - sentBefore);
    report.add("hub.cores", (processorSeconds(hub) - processorBefore) / seconds);
    report.add("hub.relayed_players", static_cast<double>(load.relayedPlayers()));
    report.add("hub.datagrams_per_s", sent / seconds);
    report.add("hub.delivered_percent", 100 * static_cast<double>(load.arrived - arrivedBefore) / sent);

    const double asked = wallSeconds();
    report.add("hub.servers", static_cast<double>(queryHub(address).size()));
    report.add("hub.reading_the_list_s", wallSeconds() - asked);
    report.add("hub.peak_memory_mb", peakMegabytes(hub));
}

} // namespace stockade
