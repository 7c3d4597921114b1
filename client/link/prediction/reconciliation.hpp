#pragma once

#include "shared/protocol/input_packet.hpp"

namespace stockade {

/// What stepPlayer needs besides a motion and an input.
struct Footing {
    const Abilities& abilities;
    const Rules& rules;
    const Grid& grid;
    bool down = false;
};

/// One's own character, ahead of the server by the inputs that it has yet to run.
class Prediction {
public:
    /// Takes the server's motion after the input that it names, and runs the later ones again. Gives how far that moved
    /// the character, in pixels. On screen the jump is spread over the next moments.
    float reconcile(const PlayerMotion& confirmed, std::uint8_t applied, const Footing& footing);
    /// Runs one more input, and keeps it until the server has.
    PlayerActions step(const StampedInput& input, const Footing& footing);

    struct Glimpse {
        PlayerMotion motion;
        PlayerActions actions; ///< Of the tick that has yet to end.
    };
    /// For drawing: `share` of the way through the next tick, if that had this input.
    [[nodiscard]] Glimpse glimpse(const PlayerInput& input, float share, const Footing& footing) const;
    void smooth(float seconds);

    [[nodiscard]] const PlayerMotion& motion() const { return motion_; }
    [[nodiscard]] bool full() const { return pending_.size() >= mostInputsInFlight; }
    /// Fills in the inputs to send.
    void report(InputPacket& packet) const;

private:
    PlayerMotion motion_;
    std::vector<StampedInput> pending_;
    std::uint32_t confirmed_ = 0; ///< The number of the input before pending_.
    bool started_ = false;
    Vec2 error_; ///< Where the character is drawn, less where it is.
};

} // namespace stockade
