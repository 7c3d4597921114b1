// The input is what a server sends to a real client: messages and snapshots. Flags: bit 0 reliable, bit 1 Control
// and not Bulk, bits 2 and 3 the ticks until the next frame, bit 4 a pilot plays and not a hand on every key.
#include "client/link/link.hpp"
#include "shared/pilot/pilot.hpp"
#include "shared/protocol/input_packet.hpp"
#include "tests/fuzz/packet_script.hpp"
#include "tests/link_sim/simulated_network.hpp"

#include <cstdlib>

namespace stockade {
namespace {

constexpr PlayerInput everyKey{.moveX = 127, .moveY = 40, .strike = true, .shoot = true, .dash = true, .use = true};

/// What those who draw a scene take for granted.
void check(const Scene& scene) {
    for (const UnitSighting& unit : scene.units) {
        const bool finite = std::isfinite(unit.position.x + unit.position.y + unit.facing);
        if (!finite || std::isnan(unit.health) || unit.health < 0 || unit.health > 1) std::abort();
    }
    if (scene.grid.area() == 0 || !std::ranges::is_sorted(scene.roster, {}, &RosterEntry::id)) std::abort();
}

void play(ByteView script) {
    Instant now;
    SimulatedNetwork network;
    const auto server = network.listen();
    Link link({network.dialer(1), {"Ada"}}, now);
    Pilot pilot(1);
    for (const auto& [flags, bytes] : packetsIn(script)) {
        for (const PeerEvent& event : server->receive(now)) {
            const auto* message = std::get_if<PeerMessage>(&event);
            if (message != nullptr && !decodeInput(message->bytes)) std::abort();
        }
        const Channel reliable = (flags & 2U) != 0 ? Channel::Control : Channel::Bulk;
        const Channel channel = (flags & 1U) != 0 ? reliable : Channel::Unreliable;
        const std::size_t most = channel == Channel::Unreliable ? maxUnreliableBytes : maxMessageBytes;
        server->send(PeerId{1}, channel, bytes.first(std::min(bytes.size(), most)));
        server->flush(now);

        now += (flags >> 2U & 3U) * std::chrono::milliseconds(17);
        if ((flags & 16U) != 0) {
            link.update(now, [&](const Scene& scene) { return pilot.move(scene).input; });
        } else {
            link.update(now, everyKey);
        }
        if (link.state() == LinkState::Failed) return;
        if (link.takeEvents().newMatch) pilot = Pilot(1);
        if (const auto scene = link.scene()) check(*scene);
    }
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    stockade::play({data, size});
    return 0;
}
