// The input is what a player and a spectator send to a real match. Flags: bit 0 reliable, bit 1 from the spectator,
// bits 2 and 3 the ticks to run afterwards. Whatever they send, the player gains no speed.
#include "server/replicate/match_clients.hpp"
#include "shared/protocol/input_packet.hpp"
#include "tests/fuzz/packet_script.hpp"
#include "tests/link_sim/outbox.hpp"
#include "tests/server/arena/arena.hpp"

#include <cstdlib>

namespace stockade {
namespace {

/// What is read must be read the same when it has been written again.
void checkRoundTrip(ByteView bytes) {
    if (const auto packet = decodeInput(bytes); packet && decodeInput(encodeInput(*packet)) != packet) std::abort();
    for (const ClientMessage& message : decodeFromClient(bytes).value_or(std::vector<ClientMessage>{})) {
        const Bytes again = encodeFromClient(message);
        if (encodeFromClient(decodeFromClient(again).value().at(0)) != again) std::abort();
    }
}

void play(ByteView script) {
    static const MatchSetup setup =
        setupOf(drawnLevel({"......T.", "..C.....", ".....@.s", "W.......", "...~#..L"}), {.mode = Mode::Survival});
    Match match(setup);
    Outbox outbox;
    MatchClients clients(match, outbox, {.overlayAllowed = true});
    const PlayerId seat = joinNow(match, "Ada");
    clients.add(PeerId{1}, seat);
    clients.add(PeerId{2}, PlayerId::None);

    std::vector<SeatCommand> commands;
    Instant now;
    std::ptrdiff_t allowance = 0;
    for (const auto& [flags, bytes] : packetsIn(script)) {
        checkRoundTrip(bytes);
        const Channel channel = (flags & 1U) != 0 ? Channel::Control : Channel::Unreliable;
        const auto requests = clients.receive({PeerId{1 + (flags >> 1U & 1U)}, channel, {bytes.begin(), bytes.end()}});
        for (const ClientMessage& request : requests.value_or(std::vector<ClientMessage>{})) {
            if (const auto* order = std::get_if<Order>(&request)) commands.push_back({seat, *order});
        }
        for (unsigned tick = 0; tick < (flags >> 2U & 3U); ++tick) {
            const TickInput input = clients.inputs.addDue(match.now(), {std::exchange(commands, {})});
            // However fast a client sends, each input that runs is paid for by a tick.
            allowance += 1 - std::ssize(input.inputs);
            if (allowance < 0) std::abort();
            match.step(input);
            clients.replicator.sendUpdates(now += std::chrono::milliseconds(17));
        }
    }
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    stockade::play({data, size});
    return 0;
}
