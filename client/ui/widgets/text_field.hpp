#pragma once

#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

struct FieldStyle {
    std::string_view placeholder;    ///< Shown faintly while it is empty.
    std::size_t maxCharacters = 200; ///< In graphemes.
    bool secret = false;
    bool alone = false; ///< The page is for this field: the on-screen keyboard comes up at once, and Done is Enter.
};

/// A box to type in. True when Enter is pressed in it. A gamepad's A brings up the on-screen keyboard instead.
bool textBox(Gui& gui, Box box, std::string& text, FieldStyle style);
/// A text box as a line of a form, with its name on the left.
bool textField(Gui& gui, Box box, std::string_view name, std::string& text, FieldStyle style);

} // namespace stockade::ui
