#pragma once

#include "client/link/confirmed/confirmed_state.hpp"
#include "client/link/prediction/shot_prediction.hpp"
#include "client/link/prediction/reconciliation.hpp"

namespace stockade {

/// The player's side of one match: the inputs that they have made, and their character and shots as those predict.
/// Against a server whose movement it does not know, it only keeps the inputs, and the mirror draws everything.
class Avatar {
public:
    explicit Avatar(Mirror& mirror) : mirror_(&mirror) {}

    /// The player; none for a spectator.
    [[nodiscard]] PlayerId predicted() const;
    /// Whether it has room for another input.
    [[nodiscard]] bool ready() const;

    /// With the snapshot that the mirror has just taken. Gives the correction, in pixels.
    float reconcile();
    void step(const PlayerInput& input);
    /// Adds the character and its shots to the mirror's frame, `share` of the way through a tick of this input.
    void draw(const PlayerInput& input, float share, float seconds);

    [[nodiscard]] Vec2 position() const { return position_; }
    void report(InputPacket& packet) const { prediction_.report(packet); }

private:
    [[nodiscard]] Footing footing() const;
    void showAttack(PlayerActions actions);

    Mirror* mirror_;
    Prediction prediction_;
    OwnShots shots_;
    Vec2 position_;           ///< As drawn.
    unsigned attacks_ = 0;    ///< Shown so far.
    bool swingShown_ = false; ///< That of the tick that has yet to end.
    bool shooting_ = false;   ///< The last attack was a shot.
    std::uint8_t serverAttacks_ = 0;
};

} // namespace stockade
