#pragma once

#include "server/replicate/input/client_inputs.hpp"
#include "server/replicate/replicator.hpp"

#include <optional>
#include <vector>

namespace stockade {

/// The clients of one match: what comes from them, and what goes to them. For the next match, flush the replicator's
/// reliable updates, make another and add the same peers to it. The match and the transport must outlive it, and stay
/// where they are.
///
/// A tick is: receive() for each message, inputs.addDue(), Match::step(), replicator.sendUpdates(), and the
/// transport's flush().
class MatchClients {
public:
    MatchClients(const Match& match, ServerTransport& transport, const ReplicationSettings& settings);

    /// A spectator has no seat. `returning` says that the seat had been kept for this player.
    void add(PeerId peer, PlayerId seat, bool returning = false);
    /// Call it before the seat leaves the match. Naming a peer that is not there does nothing.
    void remove(PeerId peer);

    /// Decodes a message. Input goes to the input buffers, and acknowledgements and requests for the overlay or for
    /// media to the replicator. Gives back all other requests, whose rates are the caller's to limit, or nothing if the
    /// message is malformed.
    [[nodiscard]] std::optional<std::vector<ClientMessage>> receive(const PeerMessage& message);

    ClientInputs inputs;
    Replicator replicator;

private:
    [[nodiscard]] bool receiveInput(const PeerMessage& message);

    Epoch epoch_;
};

} // namespace stockade
