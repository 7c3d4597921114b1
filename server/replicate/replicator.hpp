#pragma once

#include "server/match/tick_input.hpp"
#include "shared/net/server_transport.hpp"
#include "shared/protocol/messages.hpp"

#include <memory>

namespace stockade {

class Match;

/// What clients are told about where they are.
struct Venue {
    Epoch epoch{}; ///< One more than that of the server's last match.
    std::string serverName;
    std::string mapName;
    bool overlayAllowed = false;
};

/// Keeps each client's picture of one match up to date, and feeds the match their input. For the next match, make
/// another and add the same peers to it. The match and the transport must outlive it, and stay where they are.
///
/// A tick is: receive() what has come, addInputs(), Match::step(), sendUpdates(), and the transport's flush().
class Replicator {
public:
    Replicator(const Match& match, ServerTransport& transport, Venue venue);
    Replicator(const Replicator&) = delete;
    Replicator& operator=(const Replicator&) = delete;
    ~Replicator();

    /// The next sendUpdates() sends the match as it then stands. A spectator has no seat. One who is `returning` had
    /// theirs kept for them.
    void add(PeerId peer, PlayerId seat, bool returning = false);
    /// Call it before the seat leaves the match. Naming a peer that is not there does nothing.
    void remove(PeerId peer);

    /// Takes input and overlay requests for itself, and gives the rest, whose rates are the caller's to limit: Say,
    /// Point, KickVote and Order. Gives nothing if the message is malformed.
    [[nodiscard]] std::optional<std::vector<ClientMessage>> receive(const PeerMessage& message);

    /// Adds each player's buffered input to a tick's, one for each call on average.
    [[nodiscard]] TickInput addInputs(TickInput input = {});
    /// Sends what is due. Call it once after every step. While the match is paused with clients on, go on calling
    /// it at the tick rate, without addInputs(): they are told, and stand still.
    void sendUpdates();

    /// How many units the snapshots so far have had in view, in all.
    [[nodiscard]] std::uint64_t unitsViewed() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace stockade
