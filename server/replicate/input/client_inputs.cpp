#include "server/replicate/input/client_inputs.hpp"

namespace stockade {

void ClientInputs::add(PeerId peer, PlayerId seat) { clients_.assign(peer, {.seat = seat}); }

void ClientInputs::remove(PeerId peer) { clients_.erase(peer); }

bool ClientInputs::receive(PeerId peer, const InputPacket& packet) {
    Client& client = clients_.at(peer);
    return client.seat == PlayerId::None || client.buffer.add(packet);
}

TickInput ClientInputs::addDue(Tick now, TickInput input) {
    for (Client& client : clients_.values()) {
        for (const auto& [keys, drawn] : client.buffer.takeDue()) {
            // For lag compensation, an attack says how long ago the moment on its player's screen was.
            const float rewindTicks = keys.strike || keys.shoot ? ticksSince(drawn, now) : 0;
            input.inputs.push_back({client.seat, keys, rewindTicks});
        }
    }
    return input;
}

} // namespace stockade
