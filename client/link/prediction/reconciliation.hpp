// Server reconciliation.
//
// A snapshot shows the player's character as it was a round trip ago, before the inputs that are still on their way.
// So the client keeps every input until the server has run it. On each snapshot it rewinds to the confirmed state and
// replays the later inputs. If both ends ran the same inputs on the same map, the result equals the prediction bit for
// bit. Any difference is taken at once by the simulation, and faded out on screen.
#pragma once

#include "client/link/confirmed/confirmed_state.hpp"
#include "shared/protocol/input_packet.hpp"

namespace stockade {

/// Runs one input through the movement function that the server uses. A player who is down does not move.
PlayerActions simulateInput(PlayerMotion& motion, const PlayerInput& input, const ConfirmedMatch& match);

class Reconciliation {
public:
    /// Keeps an input until the server has run it. There must be room.
    void remember(const StampedInput& input);
    [[nodiscard]] bool full() const { return pending_.size() >= mostInputsInFlight; }
    /// Puts the inputs that the server has not run into a packet.
    void addPendingInputs(InputPacket& packet) const;
    /// How many inputs the server is known to have run.
    [[nodiscard]] std::uint32_t inputsRun() const { return lastAcknowledged_; }

    /// Corrects the predicted motion by the newest snapshot. Gives how far that moved the character, in pixels.
    float reconcile(PlayerMotion& predicted, const ConfirmedMatch& match);

    /// Added to the predicted position when it is drawn, to hide recent corrections.
    [[nodiscard]] Vec2 smoothingOffset() const { return smoothingOffset_; }
    void fadeSmoothingOffset(float seconds);

private:
    std::vector<StampedInput> pending_;
    std::uint32_t lastAcknowledged_ = 0; ///< The number of the input before the first in pending_.
    bool started_ = false;               ///< False until the first snapshot, which is no correction.
    Vec2 smoothingOffset_;
};

} // namespace stockade
