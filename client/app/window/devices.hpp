#pragma once

#include "client/ui/play/controls.hpp"

#include <SFML/Window/Event.hpp>

namespace stockade {

/// What the player did during one frame.
struct DeviceInput {
    std::vector<ui::InputEvent> events; ///< In the order in which they happened.
    /// An event with no key, which holds the pointer's final place and the frame's duration.
    ui::InputEvent endOfFrame;
    ui::HeldInput held;
    bool closed = false; ///< The window's close button was pressed.
    bool lostFocus = false;
};

/// The keyboard, the mouse and gamepads. What is held is worked out from events alone, because SFML's own record
/// misses quick taps and counts keys that are pressed in other windows.
class Devices {
public:
    /// Sets how many pixels make one unit of the canvas.
    void setScale(float scale) { scale_ = scale; }
    void take(const sf::Event& event);
    /// Gives the input since the last call.
    [[nodiscard]] DeviceInput collect(float seconds);
    /// Releases every key. Call it when the window is replaced, since the old one's release events will never come.
    void releaseAll();

    [[nodiscard]] bool focused() const { return focused_; }

private:
    ui::InputEvent& begin();
    void set(Key key, bool down);
    void takeKey(const sf::Event::KeyEvent& key);
    void takeText(const sf::String& text);
    void movePointer(int x, int y);
    void takeAxis(const sf::Event::JoystickMoveEvent& move);
    void repeatGamepad(float seconds);

    DeviceInput input_;
    float scale_ = 1;
    std::optional<Vec2> pointer_; ///< In pixels.
    Vec2 leftStick_;
    Vec2 rightStick_;
    Key repeating_ = Key::None; ///< The gamepad direction that is held, which auto-repeats in menus as a key does.
    float untilRepeat_ = 0;
    bool focused_ = true;
};

} // namespace stockade
