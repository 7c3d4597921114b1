// Two servers on loopback, each with its own clients: ours, and bare ENet. They take turns within each tick of one
// thread, in real time, so that whatever else the machine is doing weighs on both alike.
#include "shared/net/datagrams/udp_client.hpp"
#include "shared/net/datagrams/udp_server.hpp"
#include "tests/bench/benchmarks.hpp"

#include <dlfcn.h>
#include <enet/enet.h>
#include <fmt/core.h>

#include <ctime>
#include <thread>

namespace stockade {
namespace {

constexpr int clientCount = 256;
constexpr int tickRate = 60;
constexpr int timedTicks = 5 * tickRate;
constexpr std::size_t snapshotBytes = 1100;
constexpr std::size_t inputBytes = 40;

/// Each client sends and is sent 30 messages a second, half of the clients on each tick.
bool isDue(std::size_t client, int tick) { return (client + tick) % 2 == 0; }

struct Tally {
    long inputs = 0;
    long snapshots = 0;
    double serverSeconds = 0;
    double clientSeconds = 0;
};

/// A server and its clients.
class Contestant {
public:
    virtual ~Contestant() = default;

    /// Takes in what has come. As in the game, it is called between ticks too.
    virtual void serverReceives() = 0;
    virtual void serverSends(int tick) = 0;
    virtual void clientsTurn(int tick) = 0;
    [[nodiscard]] virtual int joined() const = 0;

    Tally tally;

protected:
    const Bytes snapshot = Bytes(snapshotBytes);
    const Bytes input = Bytes(inputBytes);
};

class Sealed final : public Contestant {
public:
    Sealed() {
        const ServerAddress address{"127.0.0.1", server_->address().port};
        while (clients_.size() < clientCount) {
            clients_.push_back(udpDialer({address, Identity::generate()})({}, Instant::clock::now()));
        }
    }

    void serverReceives() override {
        for (const PeerEvent& event : server_->receive(Instant::clock::now())) {
            if (const auto* arrival = std::get_if<PeerJoined>(&event)) peers_.push_back(arrival->peer);
            tally.inputs += std::holds_alternative<PeerMessage>(event) ? 1 : 0;
        }
    }

    void serverSends(int tick) override {
        for (std::size_t each = 0; each < peers_.size(); ++each) {
            if (isDue(each, tick)) server_->send(peers_[each], Channel::Unreliable, snapshot);
        }
        server_->flush(Instant::clock::now());
    }

    void clientsTurn(int tick) override {
        const Instant now = Instant::clock::now();
        for (std::size_t each = 0; each < clients_.size(); ++each) {
            tally.snapshots += std::ssize(clients_[each]->receive(now));
            if (isDue(each, tick)) clients_[each]->send(Channel::Unreliable, input);
            clients_[each]->flush(now);
        }
    }

    [[nodiscard]] int joined() const override { return static_cast<int>(peers_.size()); }

private:
    std::unique_ptr<ServerTransport> server_ =
        listenOnUdp({.address = {IpAddress::Loopback, 0}, .identity = Identity::generate(), .maxPeers = clientCount});
    std::vector<PeerId> peers_;
    std::vector<std::unique_ptr<ClientTransport>> clients_;
};

/// A function of a second copy of ENet. The program's own copy has our seam under it, and so is not bare.
void* bareSymbol(const char* name) {
    static void* const library = dlmopen(LM_ID_NEWLM, "libenet.so.7", RTLD_NOW);
    void* const function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) throw std::runtime_error(fmt::format("cannot load ENet's {}", name));
    return function;
}

template <auto* Ours>
auto bareFunction(const char* name) {
    static const auto function = reinterpret_cast<decltype(Ours)>(bareSymbol(name));
    return function;
}

#define BARE(name) bareFunction<name>(#name)

class BareEnet final : public Contestant {
public:
    BareEnet() {
        ENetAddress address{.host = ENET_HOST_TO_NET_32(IpAddress::Loopback.v4Bits())};
        const ENetCallbacks sameAllocatorAsOurs{.malloc = std::malloc, .free = std::free};
        BARE(enet_initialize_with_callbacks)(ENET_VERSION, &sameAllocatorAsOurs);
        server_ = hostAt(&address, clientCount);
        BARE(enet_socket_set_option)(server_->socket, ENET_SOCKOPT_RCVBUF, 4 * 1024 * 1024);
        while (clients_.size() < clientCount) {
            BARE(enet_host_connect)(clients_.emplace_back(hostAt(nullptr, 1)).get(), &server_->address, 1, 0);
        }
    }

    void serverReceives() override { tally.inputs += drain(*server_); }

    void serverSends(int tick) override {
        for (std::size_t each = 0; each < clientCount; ++each) {
            if (isDue(each, tick)) send(server_->peers[each], snapshot);
        }
        BARE(enet_host_flush)(server_.get());
    }

    void clientsTurn(int tick) override {
        for (std::size_t each = 0; each < clients_.size(); ++each) {
            tally.snapshots += drain(*clients_[each]);
            if (isDue(each, tick)) send(clients_[each]->peers[0], input);
            BARE(enet_host_flush)(clients_[each].get());
        }
    }

    [[nodiscard]] int joined() const override { return static_cast<int>(server_->connectedPeers); }

private:
    using Host = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;

    static Host hostAt(const ENetAddress* address, std::size_t peers) {
        Host host(BARE(enet_host_create)(address, peers, 1, 0, 0), BARE(enet_host_destroy));
        if (!host) throw std::runtime_error("cannot open a UDP socket");
        return host;
    }

    static int drain(ENetHost& host) {
        int messages = 0;
        for (ENetEvent event; BARE(enet_host_service)(&host, &event, 0) > 0;) {
            // Or ENet would drop some, and so do less work.
            if (event.type == ENET_EVENT_TYPE_CONNECT) BARE(enet_peer_throttle_configure)(event.peer, 5000, 32, 0);
            if (event.type == ENET_EVENT_TYPE_RECEIVE) ++messages;
            BARE(enet_packet_destroy)(event.packet);
        }
        return messages;
    }

    static void send(ENetPeer& peer, ByteView bytes) {
        ENetPacket* packet = BARE(enet_packet_create)(bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED);
        if (BARE(enet_peer_send)(&peer, 0, packet) != 0) BARE(enet_packet_destroy)(packet);
    }

    Host server_{nullptr, BARE(enet_host_destroy)};
    std::vector<Host> clients_;
};

/// Our server hands a crowd's datagrams to the system on a thread of its own, and there is no other.
double otherThreadsSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC - threadSeconds(); }

void playTick(std::span<Contestant* const> contestants, int tick) {
    const Instant next = Instant::clock::now() + Duration(std::chrono::seconds(1)) / tickRate;
    for (Contestant* each : contestants) {
        each->tally.serverSeconds += threadSecondsOf([&] {
            each->serverReceives();
            each->serverSends(tick);
        });
        each->tally.clientSeconds += threadSecondsOf([&] { each->clientsTurn(tick); });
        each->tally.serverSeconds += threadSecondsOf([&] { each->serverReceives(); });
    }
    std::this_thread::sleep_until(next);
}

} // namespace

void benchTransport(Report& report) {
    Sealed ours;
    BareEnet bare;
    const std::array<Contestant*, 2> both{&ours, &bare};
    for (int tick = 0, settled = 0; settled < tickRate; ++tick) {
        if (tick > 60 * tickRate) throw std::runtime_error("the clients do not all get in");
        playTick(both, tick);
        if (ours.joined() == clientCount && bare.joined() == clientCount) ++settled;
    }
    for (Contestant* each : both) each->tally = {};
    const double sendingBefore = otherThreadsSeconds();
    for (int tick = 0; tick < timedTicks; ++tick) playTick(both, tick);
    ours.tally.serverSeconds += otherThreadsSeconds() - sendingBefore;

    constexpr double played = static_cast<double>(clientCount) * timedTicks / tickRate; // Seconds, over all clients.
    for (const Contestant* each : both) {
        if (static_cast<double>(std::min(each->tally.inputs, each->tally.snapshots)) < 0.99 * 30 * played) {
            throw std::runtime_error("messages were lost on loopback");
        }
    }
    const auto compare = [&](std::string_view end, double sealed, double enet) {
        report.add(fmt::format("transport.{}.ours_us_per_client_s", end), sealed * 1e6 / played);
        report.add(fmt::format("transport.{}.enet_us_per_client_s", end), enet * 1e6 / played);
        report.add(fmt::format("transport.{}.ours_over_enet", end), sealed / enet);
    };
    compare("server", ours.tally.serverSeconds, bare.tally.serverSeconds);
    compare("client", ours.tally.clientSeconds, bare.tally.clientSeconds);
}

} // namespace stockade
