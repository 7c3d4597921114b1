#pragma once

#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

struct FieldStyle {
    std::string_view placeholder; ///< Shown faintly while it is empty.
    std::size_t maxCharacters = 200;
    bool secret = false;
};

/// A box to type in. True when Enter is pressed in it.
bool textBox(Gui& gui, Box box, std::string& text, FieldStyle style);
/// A text box as a line of a form, with its name on the left.
bool textField(Gui& gui, Box box, std::string_view name, std::string& text, FieldStyle style);

} // namespace stockade::ui
