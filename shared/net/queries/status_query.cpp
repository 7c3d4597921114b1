#include "shared/net/queries/status_query.hpp"

#include "shared/net/datagrams/connect_failures.hpp"
#include "shared/net/datagrams/datagram_socket.hpp"
#include "shared/net/queries/query.hpp"
#include "shared/os/sockets/interfaces.hpp"
#include "shared/os/sockets/name_lookup.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <thread>

namespace stockade {
namespace {

constexpr std::chrono::seconds browseInterval{1};
constexpr std::chrono::milliseconds forgetServerAfter{3500};
constexpr int lanPorts = 8;
constexpr std::size_t maxLanServers = 256;

struct LastAnswer {
    FoundServer server;
    Instant when;
    bool linkLocal = false;
};

/// One server that is asked again and again.
struct WatchedServer {
    WatchedServer(const ServerAddress& server, Duration interval)
        : address(server), lookup(server.host), queries(interval) {}

    void ask(DatagramSocket& socket, Instant now) {
        const LookupResult* found = lookup.result();
        const std::optional<Bytes> query = found != nullptr ? queries.ask(now) : std::nullopt;
        if (!query) return;
        for (const IpAddress ip : found->ips) socket.send({.remote = {ip, address.port}}, *query);
        if (!found->error.empty()) lookup = HostLookup(address.host);
    }

    /// Each of its addresses may answer the same query. The fastest counts, as it would in a join.
    void hear(const QueryAnswer& answer, Instant now) {
        const std::optional<Duration> roundTrip = queries.roundTripOf(answer, now);
        if (!roundTrip || answer.token == answeredToken) return;
        answeredToken = answer.token;
        heard = {{address, answer.status, *roundTrip}, now};
    }

    ServerAddress address;
    HostLookup lookup;
    QueryScheduler queries;
    std::optional<std::uint64_t> answeredToken;
    std::optional<LastAnswer> heard;
};

void receiveAnswers(DatagramSocket& socket, const std::function<void(Endpoint from, const QueryAnswer&)>& handle) {
    std::array<std::uint8_t, DatagramSocket::maxReadBytes> buffer;
    for (int reads = 0; reads < DatagramSocket::maxReadsAtOnce; ++reads) {
        const std::optional<DatagramSocket::Datagram> datagram = socket.receive(buffer);
        if (!datagram) return;
        if (const std::optional<QueryAnswer> answer = decodeAnswer(datagram->bytes))
            handle(datagram->from.remote, *answer);
    }
}

} // namespace

FoundServer queryStatus(const ServerAddress& server, Duration timeout) {
    constexpr std::chrono::milliseconds pause{10};
    WatchedServer watched(server, std::chrono::milliseconds(250));
    const Instant lookupDeadline = Instant::clock::now() + lookupTimeout;
    while (!watched.lookup.result() && Instant::clock::now() < lookupDeadline) std::this_thread::sleep_for(pause);
    const LookupResult* found = watched.lookup.result();
    if (found == nullptr || found->ips.empty()) throw std::runtime_error(lookupFailure(server, found).text);

    const Instant deadline = Instant::clock::now() + timeout;
    DatagramSocket socket;
    while (!watched.heard) {
        const Instant now = Instant::clock::now();
        if (now >= deadline) throw std::runtime_error(noAnswerFailure(server).text);
        watched.ask(socket, now);
        socket.wait(now + pause);
        receiveAnswers(socket,
                       [&](Endpoint, const QueryAnswer& answer) { watched.hear(answer, Instant::clock::now()); });
    }
    const std::string fingerprint = fingerprintOf(watched.heard->server.status.key);
    if (!server.fingerprint.empty() && fingerprint != server.fingerprint) {
        throw std::runtime_error(changedKeyFailure(server, server.fingerprint, fingerprint).text);
    }
    return watched.heard->server;
}

class ServerBrowser::Search {
public:
    std::vector<WatchedServer> watched;
    std::optional<std::uint16_t> firstLanPort;
    std::vector<LastAnswer> onLan;

    void update(Instant now) {
        now_ = now;
        receiveAnswers(socket_, [this](Endpoint from, const QueryAnswer& answer) { hear(from, answer); });
        const auto isStale = [&](const LastAnswer& heard) { return now - heard.when > forgetServerAfter; };
        std::erase_if(onLan, isStale);
        for (WatchedServer& each : watched) {
            if (each.heard && isStale(*each.heard)) each.heard.reset();
            each.ask(socket_, now);
        }
        if (firstLanPort) broadcast();
    }

private:
    void broadcast() {
        const std::optional<Bytes> query = lanQueries_.ask(now_);
        if (!query) return;
        for (const IpAddress network : broadcastAddresses()) {
            for (int port = *firstLanPort; port < *firstLanPort + lanPorts; ++port) {
                socket_.send({.remote = {network, static_cast<std::uint16_t>(port)}}, *query);
            }
        }
    }

    void hear(Endpoint from, const QueryAnswer& answer) {
        for (WatchedServer& each : watched) each.hear(answer, now_);
        const std::optional<Duration> roundTrip = lanQueries_.roundTripOf(answer, now_);
        if (!roundTrip) return;

        const LastAnswer heard{
            {{toString(from.ip), from.port}, answer.status, *roundTrip}, now_, from.ip.isLinkLocal()};
        const auto known = std::find_if(onLan.begin(), onLan.end(), [&](const LastAnswer& each) {
            return each.server.status.key == answer.status.key && each.server.address.port == from.port;
        });
        // A server answers on each network and in each family that we share, and is listed by the address that came
        // first. But a link-local address gives way to any other, since it means nothing on another machine.
        if (known == onLan.end()) {
            if (onLan.size() < maxLanServers) onLan.push_back(heard);
        } else if (known->server.address == heard.server.address || (known->linkLocal && !heard.linkLocal)) {
            *known = heard;
        }
    }

    QueryScheduler lanQueries_{browseInterval};
    Instant now_;
    DatagramSocket socket_;
};

ServerBrowser::ServerBrowser() : search_(std::make_unique<Search>()) {}

ServerBrowser::~ServerBrowser() = default;

void ServerBrowser::watch(const ServerAddress& server) {
    for (const WatchedServer& each : search_->watched) {
        if (each.address == server) return;
    }
    search_->watched.emplace_back(server, browseInterval);
}

void ServerBrowser::watchLan(std::uint16_t firstPort) { search_->firstLanPort = firstPort; }

void ServerBrowser::update(Instant now) { search_->update(now); }

const FoundServer* ServerBrowser::find(const ServerAddress& server) const {
    for (const WatchedServer& each : search_->watched) {
        if (each.address == server && each.heard) return &each.heard->server;
    }
    return nullptr;
}

std::vector<FoundServer> ServerBrowser::onLan() const {
    std::vector<FoundServer> servers;
    for (const LastAnswer& each : search_->onLan) servers.push_back(each.server);
    return servers;
}

} // namespace stockade
