#pragma once

#include "client/ui/play/controls.hpp"

#include <SFML/Window/Event.hpp>

namespace stockade {

/// What the player did during one frame.
struct DeviceInput {
    std::vector<ui::InputEvent> events; ///< In order.
    ui::InputEvent endOfFrame;          ///< Where that left the pointer, and the time that has passed. It has no key.
    ui::HeldInput held;
    bool closed = false; ///< The window's close button.
    bool leftWindow = false;
};

/// The keyboard, the mouse and gamepads. What is held is worked out from events alone, because SFML's own record
/// misses quick taps and counts keys that are pressed in other windows.
class Devices {
public:
    /// Pixels to a unit of the canvas.
    void setScale(float scale) { scale_ = scale; }
    void take(const sf::Event& event);
    /// Ends the frame.
    [[nodiscard]] DeviceInput collect(float seconds);
    /// For when the window is replaced, and its releases will never come.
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
    Key repeating_ = Key::None; ///< A gamepad's direction, which repeats in menus as a key does.
    float untilRepeat_ = 0;
    bool focused_ = true;
};

} // namespace stockade
