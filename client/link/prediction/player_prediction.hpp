// Client-side prediction.
//
// Waiting for the server would answer each key a round trip late. So the client runs its own inputs at once, through
// the same movement function as the server, and shows its own swings and shots without asking. The prediction is kept
// apart from the confirmed state, which it only reads, and reconciliation.hpp corrects it on every snapshot.
// The same inputs from the same state must give the same bits as on the server, or every snapshot brings a correction.
#pragma once

#include "client/link/interpolation/interpolation.hpp"
#include "client/link/prediction/reconciliation.hpp"
#include "client/link/prediction/shot_prediction.hpp"

namespace stockade {

/// The player's own character and shots in one match. Make a new one at each Welcome.
class PlayerPrediction {
public:
    /// False while too many inputs are unacknowledged.
    [[nodiscard]] bool hasRoom() const { return !reconciliation_.full(); }
    /// Runs one tick of input. `shown` holds the frame that was on screen when it was made.
    void step(const ConfirmedMatch& match, const PlayerInput& input, const Interpolation& shown, FeedEvents& events);
    void addPendingInputs(InputPacket& packet) const { reconciliation_.addPendingInputs(packet); }
    [[nodiscard]] std::uint32_t inputsRun() const { return reconciliation_.inputsRun(); }
    /// Call it after each snapshot. Gives the size of the correction, in pixels.
    float reconcile(const ConfirmedMatch& match);

    /// Makes the frame. The character is drawn `tickShare` of the way through the next tick, as if that had `input`,
    /// so a key is answered on the next frame at any frame rate. Shots fly on for `seconds` among the scene's units.
    void advance(const ConfirmedMatch& match, const Scene& interpolated, const PlayerInput& input, float tickShare,
                 float seconds, FeedEvents& events);

    /// After the last whole tick.
    [[nodiscard]] const PlayerMotion& motion() const { return motion_; }
    /// The confirmed character, with that motion, and standing if its return has been predicted.
    [[nodiscard]] OwnCharacter own(const ConfirmedMatch& match) const;
    /// As drawn in the last frame.
    [[nodiscard]] const UnitSighting& character() const { return character_; }
    [[nodiscard]] const ShotPrediction& shots() const { return shots_; }

private:
    [[nodiscard]] float health(const ConfirmedMatch& match) const;
    void showAttack(PlayerActions actions);

    PlayerMotion motion_;
    Reconciliation reconciliation_;
    ShotPrediction shots_;
    UnitSighting character_;
    unsigned attacksShown_ = 0;
    bool swingShownEarly_ = false; ///< A frame has shown the swing of the tick that is not yet complete.
    bool lastAttackWasShot_ = false;
    std::uint8_t confirmedAttacks_ = 0; ///< The server's count of attacks at the last frame.
};

} // namespace stockade
