#pragma once

#include "client/profile/settings/preferences.hpp"
#include "client/ui/widgets/gui.hpp"
#include "shared/world/scene.hpp"

#include <bitset>

namespace stockade::ui {

using KeySet = std::bitset<keyNames.size()>;

/// What the player's hands are doing at this moment.
struct HeldInput {
    KeySet keys;
    Vec2 leftStick; ///< Of length 1 at most, and zero near the middle.
    Vec2 rightStick;
    bool gamepad = false; ///< It was touched more lately than the keyboard.
};

/// Turns keys, sticks and the pointer into what the character is to do.
class Controls {
public:
    explicit Controls(const Preferences& preferences) : preferences_(preferences) {}

    /// A gesture that was meant for the match. A key that is up again by the end of the frame still counts for it.
    void handle(const InputEvent& event);
    /// A key that a page or the HUD has used does nothing in the match until it has been let go.
    void suppress(Key key);
    /// Call it once a frame, after the gestures. Unless `listening`, nothing counts as held.
    void update(const HeldInput& held, bool listening, float seconds);

    [[nodiscard]] bool holds(Action action) const;
    /// Of length 1 at most, but for classic steering, where each axis is its own.
    [[nodiscard]] Vec2 heading() const;
    /// Whether the player aims and builds with the mouse, as opposed to having one on the desk.
    [[nodiscard]] bool pointing() const { return pointing_ && preferences_.mouseAim; }

    /// `pointer` is in the world. While `building`, the strike key places instead.
    [[nodiscard]] PlayerInput input(const Scene& scene, Vec2 pointer, bool building);

private:
    const Preferences& preferences_;
    HeldInput held_;
    KeySet tapped_;
    KeySet suppressed_;
    bool pointing_ = false;
    float pointerIdle_ = 0;       ///< Seconds.
    std::optional<float> facing_; ///< That the player chose as they began to shoot, before any assistance.
};

} // namespace stockade::ui
