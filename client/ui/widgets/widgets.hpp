#pragma once

#include "client/ui/widgets/gui.hpp"
#include "client/ui/widgets/theme.hpp"

namespace stockade::ui {

/// True when pressed.
bool button(Gui& gui, Box box, std::string_view text);
/// Buttons side by side in the middle of a strip. Gives the index of the one pressed.
std::optional<std::size_t> buttonRow(Gui& gui, Box strip, std::span<const std::string_view> texts);
/// A strip cut off the bottom of `space`, with a Back button. True when that or its key is pressed.
bool backButton(Gui& gui, Box& space);

/// The light behind a line that has the focus.
void drawFocusWash(Canvas& canvas, Box box);
/// The switch of a toggle, as wide as the box.
void drawSwitch(Canvas& canvas, Box box, bool on);
/// A line of a list, lit when focused, for the caller to write on.
Interaction listRow(Gui& gui, Box box, bool visible = true);

/// These are lines of a form, with their name on the left. Each is true when the player has changed its value.
bool chooser(Gui& gui, Box box, std::string_view name, std::span<const std::string> options, int& chosen);
bool toggle(Gui& gui, Box box, std::string_view name, bool& on);
/// A box to tick, with its text after it.
bool tickBox(Gui& gui, Box box, std::string_view text, bool& on);
struct PerCentRange {
    int least = 0;
    int most = 100;
    int step = 10;
};
bool slider(Gui& gui, Box box, std::string_view name, int& perCent, PerCentRange range = {});

/// Cuts the line of a form in two: draws its name, and gives the space for its value.
Box formValue(Gui& gui, Box box, std::string_view name, bool focused);

/// A row of tabs. The page keys and shoulder buttons turn it from anywhere on the screen, if `pageKeys`.
bool tabs(Gui& gui, Box box, std::span<const std::string_view> names, int& chosen, bool pageKeys = true);

/// Rows that scroll by the wheel, and to keep the focus in sight. Each must show `widgetsPerRow` widgets, in sight or
/// not.
class ScrollingRows {
public:
    ScrollingRows(Gui& gui, Box space, std::size_t rows, float height, int widgetsPerRow = 1);

    [[nodiscard]] Box box(std::size_t row) const;
    [[nodiscard]] bool visible(std::size_t row) const;

private:
    Box space_;
    float height_;
    int shown_;
    int first_ = 0;
};

} // namespace stockade::ui
