// The input is datagrams to a hub that has a server and a client with a relay. Flags: bits 0 and 1 choose the server,
// the client, a reader of the list or a stranger; bit 2 uses the relay; bit 3 writes in the node's true token and
// cookie; bit 4 sends it to that node, as if from the hub; bits 5 to 7 are the seconds that pass first.
#include "shared/net/octets.hpp"
#include "tests/fuzz/packet_script.hpp"
#include "tests/server/hub_sim/hub_sim.hpp"

#include <cstdlib>

namespace stockade {
namespace {

void overwrite(Bytes& datagram, std::size_t at, std::uint64_t value) {
    if (datagram.size() >= at + sizeof value) std::ranges::copy(OctetWriter().number(value).take(), &datagram[at]);
}

void play(ByteView script) {
    HubSim sim({.servers = 4, .relays = 4});
    HubSim::Node& server = sim.addServer(endpointAt("203.0.113.1"), true);
    HubSim::Node& client = sim.addClient(endpointAt("203.0.113.2"), server);
    HubSim::Node& reader = sim.addListReader(endpointAt("203.0.113.3"));
    HubSim::Node& stranger = sim.addNode(endpointAt("2001:db8::4"));
    const std::array nodes{&server, &client, &reader, &stranger};

    for (const auto& [flags, bytes] : packetsIn(script)) {
        sim.now += std::chrono::seconds(flags >> 5U);
        HubSim::Node& node = *nodes.at(flags & 3U);
        const bool proven = (flags & 8U) != 0;
        const bool relayed = (flags & 4U) != 0;
        Bytes datagram(bytes.begin(), bytes.end());
        if (proven) overwrite(datagram, 16, sim.cookieOf(node));
        if (const auto first = proven && !node.inbox.empty() ? hub::decode(node.inbox[0].bytes) : std::nullopt) {
            overwrite(datagram, 7, first->token);
        }
        if ((flags & 16U) != 0) {
            sim.forge(node, datagram);
            continue;
        }
        sim.sentByHub.clear();
        const HubFigures before = sim.hub->figures();
        sim.send(node, datagram, relayed ? client.relay() : RelayId::None);
        if (proven || &node != &stranger) continue;
        for (const HubSim::Datagram& reply : sim.sentByHub) {
            if (reply.to != node.address || reply.bytes.size() >= datagram.size() + (relayed ? relayHeaderBytes : 0))
                std::abort();
        }
        const HubFigures after = sim.hub->figures();
        if (sim.sentByHub.size() > 1 || after.servers != before.servers || after.relays != before.relays) std::abort();
    }

    // Nothing lasts, and the hub still works.
    server.server.reset();
    sim.now += ServerRegistry::lifetime;
    sim.hub->removeExpired(sim.now);
    if (const HubFigures left = sim.hub->figures(); left.servers + left.listed + left.relays != 0) std::abort();
    if (sim.addClient(endpointAt("203.0.113.6"), sim.addServer(endpointAt("203.0.113.5"))).relay() == RelayId::None)
        std::abort();
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    stockade::play({data, size});
    return 0;
}
