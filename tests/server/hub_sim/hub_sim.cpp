#include "tests/server/hub_sim/hub_sim.hpp"

namespace stockade {
namespace {

constexpr std::chrono::milliseconds step{50};

} // namespace

Endpoint endpointAt(std::string_view ip, std::uint16_t port) { return {parseIpAddress(ip).value(), port}; }

RelayId HubSim::Node::relay() const { return finder->routes().empty() ? RelayId::None : finder->routes().back().relay; }

std::vector<Bytes> HubSim::Node::relayed() const {
    std::vector<Bytes> payloads;
    for (const Datagram& datagram : inbox) {
        if (datagram.relay != RelayId::None) payloads.push_back(datagram.bytes);
    }
    return payloads;
}

HubSim::HubSim(const HubLimits& limits) : limits_(limits) { restartHub(); }

void HubSim::restartHub() { hub.emplace(limits_, senderAt(hubEndpoint)); }

SendDatagram HubSim::senderAt(const Endpoint& address) {
    return [this, &address](const Route& to, ByteView bytes) {
        inFlight_.push_back({address, to.remote, to.relay, {bytes.begin(), bytes.end()}});
        if (address == hubEndpoint) sentByHub.push_back(inFlight_.back());
    };
}

HubSim::Node& HubSim::addNode(Endpoint address) { return nodes_.emplace_back(address); }

HubSim::Node& HubSim::addServer(Endpoint address, bool listed, IpAddress own) {
    Node& node = addNode(address);
    node.server.emplace(HubRegistration::Settings{hubAddress, node.identity, listed, {own, defaultPort}},
                        senderAt(node.address));
    run(2 * step);
    return node;
}

HubSim::Node& HubSim::addClient(Endpoint address, const Node& server) {
    Node& node = addNode(address);
    const ServerAddress invite{hubAddress.host, hubAddress.port, "", inviteCodeOf(server.identity.publicKey())};
    if (node.finder.emplace(invite, senderAt(node.address)).lookedUp()) node.finder->askHub(now);
    deliver();
    return node;
}

HubSim::Node& HubSim::addListReader(Endpoint address) {
    Node& node = addNode(address);
    node.list.emplace(hubAddress, senderAt(node.address), now);
    run(step);
    return node;
}

void HubSim::send(const Node& from, ByteView bytes, RelayId relay) {
    senderAt(from.address)({.remote = hubEndpoint, .relay = relay}, bytes);
    deliver();
}

void HubSim::forge(const Node& to, ByteView bytes) {
    inFlight_.push_back({hubEndpoint, to.address, RelayId::None, {bytes.begin(), bytes.end()}});
    deliver();
}

hub::Cookie HubSim::cookieOf(Node& node) {
    send(node, hub::encode({1, hub::List{}}));
    return std::get<hub::Retry>(hub::decode(node.inbox.back().bytes).value().body).cookie;
}

void HubSim::run(Duration time) {
    for (const Instant end = now + time; now < end;) {
        now += step;
        if (hub) hub->removeExpired(now);
        for (Node& node : nodes_) {
            if (node.server) node.server->update(node.status, now);
            if (node.list) node.list->update(now);
        }
        deliver();
    }
}

void HubSim::deliver() {
    for (; !inFlight_.empty(); inFlight_.pop_front()) {
        const Datagram& datagram = inFlight_.front();
        const Route from{.remote = datagram.from, .relay = datagram.relay};
        if (hub && datagram.to == hubEndpoint) hub->receive(from, datagram.bytes, now);
        for (Node& node : nodes_) {
            if (node.address != datagram.to) continue;
            node.inbox.push_back(datagram);
            if (node.server) node.server->receive(from, datagram.bytes, now);
            if (node.finder) node.finder->receive(from, datagram.bytes, now);
            if (node.list) node.list->receive(from, datagram.bytes, now);
        }
    }
}

} // namespace stockade
