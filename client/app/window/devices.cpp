#include "client/app/window/devices.hpp"

#include <SFML/System/String.hpp>
#include <SFML/Window/Clipboard.hpp>

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr float deadZone = 0.22F;
/// An axis counts as a pressed key once it tilts past pressTilt, and until it falls under releaseTilt.
constexpr float pressTilt = 0.55F;
constexpr float releaseTilt = 0.35F;
constexpr float firstRepeatSeconds = 0.4F;
constexpr float repeatSeconds = 0.09F;
constexpr std::size_t maxPastedCharacters = 1000;

static_assert("Pause"_key == static_cast<Key>(sf::Keyboard::Pause));
static_assert("Pad A"_key - "Left Click"_key == sf::Mouse::ButtonCount);

Key keyOf(sf::Keyboard::Key code) { return code < 0 ? Key::None : static_cast<Key>(code); }

/// Linux numbers the buttons of an Xbox pad, and of those that imitate it, in the order of keyNames.
Key padKeyOf(unsigned button) {
    return std::cmp_less_equal(button, "Pad RS"_key - "Pad A"_key) ? "Pad A"_key + static_cast<int>(button) : Key::None;
}

Vec2 beyondDeadZone(Vec2 stick) {
    return normalised(stick) * std::clamp((length(stick) - deadZone) / (0.9F - deadZone), 0.0F, 1.0F);
}

} // namespace

ui::InputEvent& Devices::begin() {
    const ui::KeySet& held = input_.held.keys;
    return input_.events.emplace_back(
        ui::InputEvent{.shifted = held[rowOf("Shift"_key)] || held[rowOf("Right Shift"_key)],
                       .pointer = pointer_ ? *pointer_ / scale_ : ui::InputEvent{}.pointer,
                       .dragging = held[rowOf("Left Click"_key)]});
}

void Devices::set(Key key, bool down) {
    if (key == Key::None || (down && onGamepad(key) && !focused_)) return;
    const bool repeated = input_.held.keys[rowOf(key)];
    input_.held.keys[rowOf(key)] = down;
    if (!down || (repeated && onGamepad(key))) return;
    input_.held.gamepad = onGamepad(key);
    ui::InputEvent& event = begin();
    event.key = key;
    event.repeated = repeated;
    repeating_ = key >= "Pad Left"_key ? key : Key::None;
    untilRepeat_ = firstRepeatSeconds;
}

void Devices::takeKey(const sf::Event::KeyEvent& key) {
    set(keyOf(key.code), true);
    const bool pasted = (key.control && key.code == sf::Keyboard::V) || (key.shift && key.code == sf::Keyboard::Insert);
    if (pasted) takeText(sf::Clipboard::getString().substring(0, maxPastedCharacters));
}

/// Text joins the event of the key that typed it, so that the letter which opens the chat is not typed into the chat.
void Devices::takeText(const sf::String& text) {
    std::vector<ui::InputEvent>& events = input_.events;
    const bool typedByLast = !events.empty() && events.back().key < "Left Click"_key && events.back().text.empty();
    const auto bytes = text.toUtf8();
    (typedByLast ? events.back() : begin()).text.assign(bytes.begin(), bytes.end());
}

void Devices::movePointer(int x, int y) {
    const Vec2 to{static_cast<float>(x), static_cast<float>(y)};
    // A new window gets a move event for a pointer that has not moved, so the first position does not count as a move.
    if (std::exchange(pointer_, to).value_or(to) == to) return;
    std::vector<ui::InputEvent>& events = input_.events;
    if (!events.empty() && events.back().pointed && events.back().text.empty()) events.pop_back();
    begin().pointed = true;
}

void Devices::takeAxis(const sf::Event::JoystickMoveEvent& move) {
    const float tilt = move.position / 100;
    const auto lean = [this](Key key, float toward) {
        if (toward > pressTilt || toward < releaseTilt) set(key, toward > pressTilt);
    };
    const auto leanEither = [&](Key lower) {
        lean(lower, -tilt);
        lean(lower + 1, tilt);
    };
    switch (move.axis) {
    case sf::Joystick::X: leftStick_.x = tilt; return leanEither("Stick Left"_key);
    case sf::Joystick::Y: leftStick_.y = tilt; return leanEither("Stick Up"_key);
    case sf::Joystick::U: rightStick_.x = tilt; return;
    case sf::Joystick::V: rightStick_.y = tilt; return;
    case sf::Joystick::PovX: return leanEither("Pad Left"_key);
    case sf::Joystick::PovY: return leanEither("Pad Up"_key);
    // A trigger rests at one end of its axis.
    case sf::Joystick::Z: return lean("Pad LT"_key, (tilt + 1) / 2);
    case sf::Joystick::R: return lean("Pad RT"_key, (tilt + 1) / 2);
    }
}

void Devices::releaseAll() {
    input_.held.keys.reset();
    leftStick_ = rightStick_ = {};
}

void Devices::take(const sf::Event& event) {
    switch (event.type) {
    case sf::Event::Closed: input_.closed = true; break;
    case sf::Event::GainedFocus: focused_ = true; break;
    case sf::Event::LostFocus:
        focused_ = false;
        input_.lostFocus = true;
        [[fallthrough]];
    case sf::Event::JoystickDisconnected: releaseAll(); break;
    case sf::Event::KeyPressed: takeKey(event.key); break;
    case sf::Event::KeyReleased: set(keyOf(event.key.code), false); break;
    case sf::Event::TextEntered:
        if (event.text.unicode >= ' ') takeText(event.text.unicode);
        break;
    case sf::Event::MouseMoved: movePointer(event.mouseMove.x, event.mouseMove.y); break;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        movePointer(event.mouseButton.x, event.mouseButton.y);
        set("Left Click"_key + event.mouseButton.button, event.type == sf::Event::MouseButtonPressed);
        break;
    case sf::Event::MouseWheelScrolled:
        if (event.mouseWheelScroll.wheel != sf::Mouse::VerticalWheel) break;
        begin().scroll = event.mouseWheelScroll.delta > 0 ? -1 : 1;
        break;
    case sf::Event::JoystickButtonPressed:
    case sf::Event::JoystickButtonReleased:
        set(padKeyOf(event.joystickButton.button), event.type == sf::Event::JoystickButtonPressed);
        break;
    case sf::Event::JoystickMoved: takeAxis(event.joystickMove); break;
    default: break;
    }
}

void Devices::repeatGamepad(float seconds) {
    if (repeating_ == Key::None || !input_.held.keys[rowOf(repeating_)]) return;
    untilRepeat_ -= seconds;
    if (untilRepeat_ > 0) return;
    untilRepeat_ = repeatSeconds;
    ui::InputEvent& event = begin();
    event.key = repeating_;
    event.repeated = true;
}

DeviceInput Devices::collect(float seconds) {
    begin().seconds = seconds;
    input_.endOfFrame = input_.events.back();
    input_.events.pop_back();
    input_.held.leftStick = focused_ ? beyondDeadZone(leftStick_) : Vec2{};
    input_.held.rightStick = focused_ ? beyondDeadZone(rightStick_) : Vec2{};
    DeviceInput input = std::exchange(input_, {.held = input_.held});
    // A repeat goes into the next frame's events. The frame of a press does not count toward the delay.
    if (input.events.empty() || input.events.back().repeated) repeatGamepad(seconds);
    return input;
}

} // namespace stockade
