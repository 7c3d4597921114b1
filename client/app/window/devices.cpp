#include "client/app/window/devices.hpp"

#include "client/app/window/desktop.hpp"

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

static_assert("Pad A"_key - "Left Click"_key == sf::Mouse::ButtonCount);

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
    labels_.padInUse = onGamepad(key);
    ui::InputEvent& event = begin();
    event.key = key;
    event.repeated = repeated;
    repeating_ = key >= "Pad Left"_key ? key : Key::None;
    untilRepeat_ = firstRepeatSeconds;
}

/// Ctrl+V goes by the letter, as in other programs, and by the position in a layout that has no V.
bool Devices::pastes(const Keystroke& stroke) const {
    if (stroke.key == "Insert"_key) return stroke.shift;
    const auto* letter = std::ranges::find(labels_.layout, U'v', &KeyLegend::plain);
    return stroke.control &&
           stroke.key == (letter == labels_.layout.end() ? "V"_key : static_cast<Key>(letter - labels_.layout.begin()));
}

/// Text joins the event of the key that typed it, so that the letter which opens the chat is not typed into the chat.
void Devices::take(const Keystroke& stroke) {
    set(stroke.key, stroke.down);
    if (!stroke.down || (stroke.key == Key::None && stroke.text.empty())) return;
    ui::InputEvent& event = stroke.key == Key::None ? begin() : input_.events.back();
    event.shifted = stroke.shift;
    event.text = pastes(stroke) ? clipboardText() : stroke.text;
}

void Devices::movePointer(int x, int y) {
    const Vec2 to{static_cast<float>(x), static_cast<float>(y)};
    // A new window gets a move event for a pointer that has not moved, so the first position does not count as a move.
    if (std::exchange(pointer_, to).value_or(to) == to) return;
    std::vector<ui::InputEvent>& events = input_.events;
    if (!events.empty() && events.back().pointed && events.back().text.empty()) events.pop_back();
    begin().pointed = true;
}

void Devices::tilt(PadAxis axis, float tilt) {
    const auto lean = [this](Key key, float toward) {
        if (toward > pressTilt || toward < releaseTilt) set(key, toward > pressTilt);
    };
    const auto leanEither = [&](Key lower) {
        lean(lower, -tilt);
        lean(lower + 1, tilt);
    };
    switch (axis) {
    case PadAxis::LeftX: leftStick_.x = tilt; return leanEither("Stick Left"_key);
    case PadAxis::LeftY: leftStick_.y = tilt; return leanEither("Stick Up"_key);
    case PadAxis::RightX: rightStick_.x = tilt; return;
    case PadAxis::RightY: rightStick_.y = tilt; return;
    case PadAxis::LeftTrigger: return lean("Pad LT"_key, tilt);
    case PadAxis::RightTrigger: return lean("Pad RT"_key, tilt);
    }
}

void Devices::releasePad() {
    for (std::size_t row = rowOf("Pad A"_key); row < keyNames.size(); ++row) input_.held.keys.reset(row);
    leftStick_ = rightStick_ = {};
}

void Devices::usePad(PadFamily family) {
    releasePad();
    labels_.pad = family;
}

void Devices::losePad() {
    releasePad();
    input_.interrupted = input_.interrupted || labels_.padInUse;
    labels_.padInUse = false;
}

void Devices::releaseAll() {
    input_.held.keys.reset();
    releasePad();
}

void Devices::take(const sf::Event& event) {
    switch (event.type) {
    case sf::Event::Closed: input_.closed = true; break;
    case sf::Event::GainedFocus: focused_ = true; break;
    case sf::Event::LostFocus:
        focused_ = false;
        input_.interrupted = true;
        releaseAll();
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
    input_.held.gamepad = labels_.padInUse;
    input_.held.leftStick = focused_ ? beyondDeadZone(leftStick_) : Vec2{};
    input_.held.rightStick = focused_ ? beyondDeadZone(rightStick_) : Vec2{};
    DeviceInput input = std::exchange(input_, {.held = input_.held});
    // A repeat goes into the next frame's events. The frame of a press does not count toward the delay.
    if (input.events.empty() || input.events.back().repeated) repeatGamepad(seconds);
    return input;
}

} // namespace stockade
