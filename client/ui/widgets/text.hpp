#pragma once

#include "client/ui/widgets/canvas.hpp"

#include <string>

namespace stockade::ui {

enum class Align : std::uint8_t { Left, Centre, Right };

/// One line, half way down the box. Text that is too wide is set a little smaller, and then cut short with "…".
void label(Canvas& canvas, std::string_view text, Box box, TextStyle style, Align align = Align::Left);

/// Breaks at spaces and newlines, and inside a word only if it is wider than a line.
[[nodiscard]] std::vector<std::string_view> wrap(Canvas& canvas, std::string_view text, float width, TextStyle style);
[[nodiscard]] float paragraphHeight(Canvas& canvas, std::string_view text, float width, TextStyle style);
/// Cuts the lines that it uses off the top of `space`. What would run past the bottom ends in "…".
void paragraph(Canvas& canvas, std::string_view text, Box& space, TextStyle style, Align align = Align::Left);

/// The longest start of the text that fits, of one grapheme at least.
[[nodiscard]] std::string_view startThatFits(Canvas& canvas, std::string_view text, float width, TextStyle style);

} // namespace stockade::ui
