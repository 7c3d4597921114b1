#include "server/replicate/match_clients.hpp"

#include <utility>

namespace stockade {

MatchClients::MatchClients(const Match& match, ServerTransport& transport, const ReplicationSettings& settings)
    : replicator(match, inputs, transport, settings), epoch_(settings.epoch) {}

void MatchClients::add(PeerId peer, PlayerId seat, bool returning) {
    inputs.add(peer, seat);
    replicator.add(peer, seat, returning);
}

void MatchClients::remove(PeerId peer) {
    inputs.remove(peer);
    replicator.remove(peer);
}

std::optional<std::vector<ClientMessage>> MatchClients::receive(const PeerMessage& message) {
    std::vector<ClientMessage> requests;
    if (!inputs.contains(message.peer)) return requests;
    if (message.channel == Channel::Unreliable) return receiveInput(message) ? std::optional(requests) : std::nullopt;

    auto decoded = decodeFromClient(message.bytes);
    if (!decoded) return std::nullopt;
    for (ClientMessage& request : *decoded) {
        if (const auto* overlay = std::get_if<AiOverlayRequest>(&request)) {
            replicator.requestAiOverlay(message.peer, *overlay);
        } else if (const auto* media = std::get_if<MediaRequest>(&request)) {
            replicator.requestMedia(message.peer, *media);
        } else if (!std::holds_alternative<Hello>(request)) {
            requests.push_back(std::move(request));
        }
    }
    return requests;
}

bool MatchClients::receiveInput(const PeerMessage& message) {
    const auto packet = decodeInput(message.bytes);
    if (!packet) return false;
    if (packet->epoch != epoch_) return true; // It was sent during the match before.
    replicator.acknowledge(message.peer, *packet);
    return inputs.receive(message.peer, *packet);
}

} // namespace stockade
