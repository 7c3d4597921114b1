#pragma once

#include "server/match/tick_input.hpp"
#include "server/replicate/input/input_buffer.hpp"
#include "server/replicate/peer_map.hpp"
#include "shared/net/server_transport.hpp"

namespace stockade {

/// Every client's input buffer, between the network and Match::step.
class ClientInputs {
public:
    /// A spectator has no seat, and its inputs are ignored.
    void add(PeerId peer, PlayerId seat);
    void remove(PeerId peer);
    [[nodiscard]] bool contains(PeerId peer) const { return clients_.contains(peer); }

    /// Gives false if the packet leaves a gap in the client's inputs.
    [[nodiscard]] bool receive(PeerId peer, const InputPacket& packet);

    /// Adds the inputs that are due to `input`: one for each player, on average. Call it before each step that is not
    /// paused, with the match's present tick.
    [[nodiscard]] TickInput addDue(Tick now, TickInput input = {});

    /// What the client's next snapshot tells it about its input.
    [[nodiscard]] InputAck ackFor(PeerId peer) const { return clients_.at(peer).buffer.ack(); }

private:
    struct Client {
        PlayerId seat = PlayerId::None;
        InputBuffer buffer;
    };

    PeerMap<Client> clients_;
};

} // namespace stockade
