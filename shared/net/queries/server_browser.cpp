#include "shared/net/queries/server_browser.hpp"

#include "shared/net/datagrams/datagram_socket.hpp"
#include "shared/net/hub/hub_list.hpp"
#include "shared/net/queries/server_watch.hpp"
#include "shared/os/sockets/interfaces.hpp"

#include <algorithm>
#include <list>

namespace stockade {
namespace {

constexpr std::chrono::seconds browseInterval{1};
constexpr std::chrono::seconds listInterval{5};
/// A long list is read less often, so that an open menu takes about 5 kB/s of its hub at most.
constexpr std::chrono::milliseconds listIntervalPerServer{10};
constexpr int lanPorts = 8;
constexpr std::size_t maxLanServers = 256;

struct LastAnswer {
    FoundServer server;
    Instant when;
    bool linkLocal = false;
};

/// A hub's list, which is read again and again.
struct WatchedHub {
    std::optional<ServerAddress> address;
    std::optional<HubList> reading;
    Instant due = Instant::min();
    std::optional<std::vector<FoundServer>> servers; ///< From the last reading that was complete.
    std::string failure;
    int readings = 0;

    void update(DatagramSocket& socket, Instant now) {
        if (address && !reading && now >= due) reading.emplace(*address, socket.sender(), now);
        if (!reading) return;
        reading->update(now);
        if (!reading->complete() && reading->failure().empty()) return;
        failure = reading->failure();
        servers = reading->complete() ? std::optional(reading->servers()) : std::nullopt;
        reading.reset();
        ++readings;
        due = now + listInterval + listIntervalPerServer * (servers ? std::ssize(*servers) : 0);
    }
};

} // namespace

class ServerBrowser::Search {
public:
    DatagramSocket socket;
    std::list<ServerWatch> watched;
    WatchedHub hub;
    std::optional<std::uint16_t> firstLanPort;
    std::vector<LastAnswer> onLan;

    void update(Instant now) {
        now_ = now;
        socket.receiveAll([&](const Route& from, ByteView datagram) {
            for (ServerWatch& each : watched) each.receive(from, datagram, now);
            if (hub.reading) hub.reading->receive(from, datagram, now);
            if (const std::optional<QueryAnswer> answer = decodeAnswer(datagram)) hearOnLan(from.remote, *answer);
        });
        std::erase_if(onLan, [&](const LastAnswer& heard) { return now - heard.when > forgetServerAfter; });
        for (ServerWatch& each : watched) each.update(now);
        hub.update(socket, now);
        if (firstLanPort) broadcast();
    }

private:
    void broadcast() {
        const std::optional<Bytes> query = lanQueries_.ask(now_);
        if (!query) return;
        for (const IpAddress network : broadcastAddresses()) {
            for (int port = *firstLanPort; port < *firstLanPort + lanPorts; ++port) {
                socket.send({.remote = {network, static_cast<std::uint16_t>(port)}}, *query);
            }
        }
    }

    void hearOnLan(Endpoint from, const QueryAnswer& answer) {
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
};

ServerBrowser::ServerBrowser() : search_(std::make_unique<Search>()) {}

ServerBrowser::~ServerBrowser() = default;

void ServerBrowser::watch(const ServerAddress& server) {
    if (std::ranges::count(search_->watched, server, &ServerWatch::address) > 0) return;
    search_->watched.emplace_back(server, browseInterval, search_->socket.sender(), RouteFinder::Relay::NotWanted);
}

void ServerBrowser::forget(const ServerAddress& server) {
    search_->watched.remove_if([&](const ServerWatch& each) { return each.address() == server; });
}

void ServerBrowser::watchHub(const std::optional<ServerAddress>& hub) {
    if (hub != search_->hub.address) search_->hub = {hub};
}

void ServerBrowser::watchLan(std::uint16_t firstPort) { search_->firstLanPort = firstPort; }

void ServerBrowser::update(Instant now) { search_->update(now); }

const FoundServer* ServerBrowser::find(const ServerAddress& server) const {
    const auto found = std::ranges::find(search_->watched, server, &ServerWatch::address);
    return found == search_->watched.end() ? nullptr : found->latest();
}

std::vector<FoundServer> ServerBrowser::onLan() const {
    std::vector<FoundServer> servers;
    for (const LastAnswer& each : search_->onLan) servers.push_back(each.server);
    return servers;
}

const std::vector<FoundServer>& ServerBrowser::listed() const {
    static const std::vector<FoundServer> none;
    const WatchedHub& hub = search_->hub;
    if (hub.servers) return *hub.servers;
    return hub.reading ? hub.reading->servers() : none;
}

bool ServerBrowser::listComplete() const { return search_->hub.servers.has_value(); }

int ServerBrowser::listReadings() const { return search_->hub.readings; }

const std::string& ServerBrowser::hubFailure() const { return search_->hub.failure; }

} // namespace stockade
