// A real server on loopback. The first byte says how far a client joins properly, and the rest is its script.
#include "tests/loopback/script.hpp"

#include <cstdlib>
#include <set>

namespace stockade {
namespace {

HandmadeEnd& joinPartWay(Loopback& net, unsigned choice) {
    const enet_uint32 mtu = std::array<enet_uint32, 3>{maxDatagramBytes, 576, 4096}[choice / 4 % 3];
    switch (choice % 4) {
    case 0: return net.askByHand();
    case 1: return net.connectByHand(mtu);
    case 2: return net.agreeByHand(mtu);
    default: return net.joinByHand(mtu);
    }
}

/// Only a peer that has joined and not left may speak or leave.
bool areInOrder(const std::vector<PeerEvent>& events) {
    std::set<PeerId> present;
    return std::ranges::all_of(events, [&](const PeerEvent& event) {
        if (const auto* joined = std::get_if<PeerJoined>(&event)) return present.insert(joined->peer).second;
        if (const auto* left = std::get_if<PeerLeft>(&event)) return present.erase(left->peer) == 1;
        const auto* message = std::get_if<PeerMessage>(&event);
        return message == nullptr || (present.contains(message->peer) && message->bytes.size() <= maxMessageBytes + 1);
    });
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    OctetReader script({data, size});
    Loopback net;
    net.frozen = Instant{};
    const TestClient& bystander = net.join(net.settings());
    const PeerId bystanderId = net.lastPeer();

    HandmadeEnd& faulty = joinPartWay(net, script.number<std::uint8_t>());
    for (int steps = 0; steps < 64 && !script.rest().empty(); ++steps) {
        net.skipped += playStep(script, faulty, net.server->address());
        net.turn();
    }

    if (net.skipped < silenceLimit) {
        net.server->send(bystanderId, Channel::Control, bytesOf("unharmed"));
        if (!net.until([&] { return !bystander.received.empty(); })) std::abort();
    }
    if (!areInOrder(net.events)) std::abort();
    return 0;
}
