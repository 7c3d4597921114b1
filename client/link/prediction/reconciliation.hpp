// Server reconciliation.
//
// A snapshot shows the player's character as it was a round trip ago, before the inputs that are still on their way.
// So the client keeps every input until the server has run it. On each snapshot it rewinds to the confirmed state and
// replays the later inputs. If both ends ran the same inputs on the same map, the result equals the prediction bit for
// bit. Any difference is taken at once by the simulation, and faded out on screen.
//
// Going down cannot be predicted: the player has run on for a round trip by the time the news comes. Pulling them back
// would serve nothing, since a body can do nothing, so it lies where they saw it fall. Returning can be predicted,
// since the server says when and where. The player gets up with the first input that is sure to run after that moment.
#pragma once

#include "client/link/confirmed/confirmed_state.hpp"
#include "client/link/prediction/pending_inputs.hpp"

namespace stockade {

class Reconciliation {
public:
    /// Whether the player is down, as far as prediction goes.
    [[nodiscard]] bool down(const ConfirmedMatch& match) const { return match.own.downUntil && !predictedReturn_; }
    /// Call it after each input. Moves a player whose time down is over to where they return.
    void predictReturn(PlayerMotion& predicted, const ConfirmedMatch& match);
    /// Runs one input through the movement function that the server uses. A player who is down does not move.
    PlayerActions simulate(PlayerMotion& motion, const PlayerInput& input, const ConfirmedMatch& match) const;

    /// Keeps an input until the server has run it. There must be room.
    void remember(const StampedInput& input) { pending_.add(input); }
    [[nodiscard]] bool full() const { return pending_.full(); }
    /// Puts the inputs that the server has not run into a packet.
    void addPendingInputs(InputPacket& packet) const { pending_.addTo(packet); }
    /// How many inputs the server is known to have run.
    [[nodiscard]] std::uint32_t inputsRun() const { return pending_.inputsRun(); }

    /// Corrects the predicted motion by the newest snapshot. Gives how far that moved the character, in pixels.
    float reconcile(PlayerMotion& predicted, const ConfirmedMatch& match);

    /// Added to the predicted position when it is drawn, to hide recent corrections.
    [[nodiscard]] Vec2 smoothingOffset() const { return smoothingOffset_; }
    void fadeSmoothingOffset(float seconds);

private:
    PendingInputs pending_;
    bool started_ = false;                ///< False until the first snapshot, which is no correction.
    std::optional<Tick> predictedReturn_; ///< Until the server confirms it.
    Vec2 smoothingOffset_;
};

} // namespace stockade
