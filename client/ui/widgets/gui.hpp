#pragma once

#include "client/audio/sounds.hpp"
#include "client/profile/settings/key.hpp"
#include "client/ui/widgets/canvas.hpp"

#include <optional>
#include <string>
#include <vector>

namespace stockade::ui {

/// One key press, pointer move or scroll. A screen is run without drawing for each event, and is then drawn with an
/// event that has no key.
struct InputEvent {
    Key key = Key::None;
    bool repeated = false; ///< An auto-repeat of a held key.
    bool shifted = false;
    std::string text; ///< Typed or pasted.
    Vec2 pointer{-1, -1};
    bool pointed = false;  ///< The pointer moved.
    bool dragging = false; ///< Its left button is down.
    int scroll = 0;        ///< Notches, downward.
    float seconds = 0;     ///< Since the last frame.
};

/// What a frame of the interface asks of the program.
struct Feedback {
    std::optional<InterfaceSound> sound;
    std::optional<std::string> clipboard;
    std::optional<Vec2> caret; ///< The foot of the caret, while a text field has the focus.
};

/// A text field's call for the on-screen keyboard.
struct KeyboardCall {
    Box field;           ///< To be left in sight.
    bool enters = false; ///< Done is Enter too.
};

/// What a screen remembers of its widgets from frame to frame. They are known by the order in which it shows them.
struct Focus {
    int widget = 0;
    int firstRow = 0;                      ///< The first visible row of the screen's scrolling list.
    std::size_t caret = std::string::npos; ///< In the text field that has the focus.
    bool typing = false;
    std::optional<KeyboardCall> keyboard; ///< Set while the field that has the focus wants the on-screen keyboard.
    bool held = false;                    ///< The pointer's button went down on the widget, and has not come up.
    float age = 0;                        ///< Seconds for which the screen has been shown.
};

enum class Command : std::uint8_t { None, Up, Down, Left, Right, Next, Previous, Accept, Back, NextTab, PreviousTab };

/// What an event means to a menu. While `typing`, letters and the space bar mean nothing.
[[nodiscard]] Command commandOf(const InputEvent& event, bool typing);

/// What the player did to a widget in this event.
struct Interaction {
    bool focused = false;
    bool activated = false; ///< Clicked, or accepted while focused.
    bool clicked = false;
    bool dragged = false;
};

/// One run of one screen. Widgets shown one after another at one height make a row. Left and right move the focus along
/// a row, and up and down between rows.
class Gui {
public:
    Gui(Canvas& target, const InputEvent& input, Focus& state, Feedback& output);

    Canvas& canvas;
    const InputEvent& event;
    Focus& focus;
    Feedback& feedback;

    /// Registers the box as a widget, and gives what the player did to it. One that is scrolled out of sight can be
    /// reached by keys but not by the pointer.
    Interaction interact(Box box, bool visible = true);
    /// Whether this frame's key gives the command; if so, nothing else will act on it.
    bool take(Command command);
    /// -1 for left, 1 for right or 0, taken in the same way.
    int takeSideways();
    /// Whether the player has asked to leave the screen.
    bool back();
    [[nodiscard]] bool pressed(Key key) const { return key != Key::None && event.key == key && !event.repeated; }
    /// The number that the next widget will have.
    [[nodiscard]] int nextWidget() const { return static_cast<int>(widgets_.size()); }

    /// After the last widget: moves the focus, if no widget took the key.
    void finish();

private:
    [[nodiscard]] bool sameRow(int first, int second) const;
    [[nodiscard]] int nearestInNextRow(int step) const;
    void focusOn(int widget);

    Command command_;
    std::vector<Box> widgets_;
};

} // namespace stockade::ui
