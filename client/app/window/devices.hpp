#pragma once

#include "client/app/window/keyboard.hpp"
#include "client/ui/play/controls.hpp"

#include <SFML/Window/Event.hpp>

namespace stockade {

/// What the player did during one frame.
struct DeviceInput {
    std::vector<ui::InputEvent> events; ///< In the order in which they happened.
    /// An event with no key, which holds the pointer's final place and the frame's duration.
    ui::InputEvent endOfFrame;
    ui::HeldInput held;
    bool closed = false;      ///< The window's close button was pressed.
    bool interrupted = false; ///< The window has lost the focus, or the gamepad in the player's hands was unplugged.
};

enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

/// The keyboard, the mouse and gamepads. What is held is worked out from events alone, because SFML's own record
/// misses quick taps and counts keys that are pressed in other windows.
class Devices {
public:
    /// Sets how many pixels make one unit of the canvas.
    void setScale(float scale) { scale_ = scale; }
    void setLayout(const KeyboardLayout& layout) { labels_.layout = layout; }

    /// Takes what concerns the window and the mouse.
    void take(const sf::Event& event);
    void take(const Keystroke& stroke);
    void set(Key key, bool down);
    /// From -1 to 1 for a stick, and from 0 to 1 for a trigger.
    void tilt(PadAxis axis, float tilt);
    /// Changes to another gamepad, of which nothing is held yet.
    void usePad(PadFamily family);
    void losePad();

    /// Gives the input since the last call.
    [[nodiscard]] DeviceInput collect(float seconds);
    /// Releases every key. Call it when the window is replaced, since the old one's release events will never come.
    void releaseAll();

    [[nodiscard]] bool focused() const { return focused_; }
    [[nodiscard]] const KeyLabels& labels() const { return labels_; }

private:
    ui::InputEvent& begin();
    [[nodiscard]] bool pastes(const Keystroke& stroke) const;
    void movePointer(int x, int y);
    void releasePad();
    void repeatGamepad(float seconds);

    DeviceInput input_;
    KeyLabels labels_;
    float scale_ = 1;
    std::optional<Vec2> pointer_; ///< In pixels.
    Vec2 leftStick_;
    Vec2 rightStick_;
    Key repeating_ = Key::None; ///< The gamepad direction that is held, which auto-repeats in menus as a key does.
    float untilRepeat_ = 0;
    bool focused_ = true;
};

} // namespace stockade
