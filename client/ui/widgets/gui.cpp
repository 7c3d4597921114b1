// An immediate-mode interface.
//
// A widget is a function call that draws it and says what the player did to it, so a screen keeps no tree of objects.
// Only the focus lasts between runs. A screen is run once for each input event, so each key meets the screen that the
// last key left.
//
// Widgets are known by the order of their calls, so a screen must show them in the same order each time.

#include "client/ui/widgets/gui.hpp"

#include <algorithm>

namespace stockade::ui {

Command commandOf(const InputEvent& event, bool typing) {
    // Letters and the space bar steer a menu too, except while they are needed for text.
    const auto letter = [typing](Command command) { return typing ? Command::None : command; };
    const auto once = [&event](Command command) { return event.repeated ? Command::None : command; };
    const std::initializer_list<std::pair<std::array<Key, 3>, Command>> meanings{
        {{"Up"_key, "Pad Up"_key, "Stick Up"_key}, Command::Up},
        {{"Down"_key, "Pad Down"_key, "Stick Down"_key}, Command::Down},
        {{"Left"_key, "Pad Left"_key, "Stick Left"_key}, Command::Left},
        {{"Right"_key, "Pad Right"_key, "Stick Right"_key}, Command::Right},
        {{"W"_key, Key::None, Key::None}, letter(Command::Up)},
        {{"S"_key, Key::None, Key::None}, letter(Command::Down)},
        {{"A"_key, Key::None, Key::None}, letter(Command::Left)},
        {{"D"_key, Key::None, Key::None}, letter(Command::Right)},
        {{"Space"_key, Key::None, Key::None}, once(letter(Command::Accept))},
        {{"Enter"_key, "Pad A"_key, Key::None}, once(Command::Accept)},
        {{"Escape"_key, "Pad B"_key, "Pad Start"_key}, once(Command::Back)},
        {{"Tab"_key, Key::None, Key::None}, event.shifted ? Command::Previous : Command::Next},
        {{"Page Down"_key, "Pad RB"_key, Key::None}, Command::NextTab},
        {{"Page Up"_key, "Pad LB"_key, Key::None}, Command::PreviousTab}};
    for (const auto& [keys, command] : meanings) {
        if (event.key != Key::None && std::ranges::count(keys, event.key) > 0) return command;
    }
    return Command::None;
}

Gui::Gui(Canvas& target, const InputEvent& input, Focus& state, Feedback& output)
    : canvas(target), event(input), focus(state), feedback(output), command_(commandOf(input, focus.typing)) {
    focus.typing = false;
    focus.held = focus.held && event.dragging;
    focus.age += event.seconds;
}

Interaction Gui::interact(Box box, bool visible) {
    const int widget = nextWidget();
    widgets_.push_back(box);
    const bool under = visible && box.contains(event.pointer);
    const bool clicked = under && pressed("Left Click"_key);
    // A nudge of the mouse must not take the focus from someone who is typing.
    const bool hovered = under && event.pointed && !focus.held && focus.caret == std::string::npos;
    if (clicked || hovered) focusOn(widget);
    if (focus.widget != widget) return {};
    focus.held = focus.held || clicked;
    return {.focused = true, .activated = clicked || take(Command::Accept), .clicked = clicked, .dragged = focus.held};
}

bool Gui::take(Command command) {
    if (command_ != command) return false;
    command_ = Command::None;
    return true;
}

int Gui::takeSideways() { return take(Command::Left) ? -1 : take(Command::Right) ? 1 : 0; }

bool Gui::back() {
    if (!take(Command::Back)) return false;
    feedback.sound = InterfaceSound::Back;
    return true;
}

void Gui::focusOn(int widget) {
    if (widget == focus.widget) return;
    focus.widget = widget;
    focus.caret = std::string::npos;
    focus.keyboard.reset();
    feedback.sound = InterfaceSound::Move;
}

bool Gui::sameRow(int first, int second) const {
    return std::abs(widgets_[first].centre().y - widgets_[second].centre().y) < 1;
}

int Gui::nearestInNextRow(int step) const {
    const int count = nextWidget();
    const auto after = [&](int widget) { return (widget + step + count) % count; };
    int first = after(focus.widget);
    while (first != focus.widget && sameRow(first, focus.widget)) first = after(first);
    if (first == focus.widget) return first;
    const auto offset = [&](int widget) { return std::abs(widgets_[widget].min.x - widgets_[focus.widget].min.x); };
    int nearest = first;
    for (int widget = first; sameRow(widget, first); widget = after(widget)) {
        if (offset(widget) < offset(nearest)) nearest = widget;
    }
    return nearest;
}

void Gui::finish() {
    const int count = nextWidget();
    if (count == 0) return;
    focus.widget = std::clamp(focus.widget, 0, count - 1);
    if (take(Command::Up)) focusOn(nearestInNextRow(-1));
    if (take(Command::Down)) focusOn(nearestInNextRow(1));
    if (take(Command::Next)) focusOn((focus.widget + 1) % count);
    if (take(Command::Previous)) focusOn((focus.widget + count - 1) % count);
    const int beside = focus.widget + takeSideways();
    if (beside >= 0 && beside < count && sameRow(beside, focus.widget)) focusOn(beside);
}

} // namespace stockade::ui
