#pragma once

#include "client/profile/settings/preferences.hpp"
#include "client/ui/widgets/gui.hpp"
#include "shared/world/view/scene.hpp"

#include <bitset>

namespace stockade::ui {

using KeySet = std::bitset<keyNames.size()>;

/// The keys that are down and the sticks' positions, at the end of a frame.
struct HeldInput {
    KeySet keys;
    Vec2 leftStick; ///< Of length 1 at most, and zero near the middle.
    Vec2 rightStick;
    bool gamepad = false; ///< The gamepad was used more recently than the keyboard.
};

/// Turns keys, sticks and the pointer into what the character is to do.
class Controls {
public:
    explicit Controls(const Preferences& preferences) : preferences_(preferences) {}

    /// Takes an event that was meant for the match. A key that is released within the frame still counts for that
    /// frame.
    void handle(const InputEvent& event);
    /// Ignores a key until it is released, because a page or the HUD has used it.
    void suppress(Key key);
    /// Call it once a frame, after the events. Unless `listening`, nothing counts as held.
    void update(const HeldInput& held, bool listening, float seconds);

    [[nodiscard]] bool holds(Action action) const;
    /// The direction to move in, of length 1 at most. With classic steering each axis is from -1 to 1 on its own.
    [[nodiscard]] Vec2 heading() const;
    /// Whether the player is aiming and building with the mouse.
    [[nodiscard]] bool pointing() const { return pointing_ && preferences_.mouseAim; }

    /// `pointer` is in the world. While `building`, the strike key places instead.
    [[nodiscard]] PlayerInput input(const Scene& scene, Vec2 pointer, bool building);

private:
    const Preferences& preferences_;
    HeldInput held_;
    KeySet tapped_;
    KeySet suppressed_;
    bool pointing_ = false;
    float pointerIdle_ = 0;       ///< Seconds since the mouse was last used.
    std::optional<float> facing_; ///< The facing when shooting began, before aim assist.
};

} // namespace stockade::ui
