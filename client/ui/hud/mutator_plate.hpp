#pragma once

#include "client/ui/widgets/canvas.hpp"
#include "shared/world/rules.hpp"

namespace stockade::ui {

/// The titles of the first so many mutators in force, and a count of the rest: "Swift, Teeming +2".
[[nodiscard]] std::string mutatorTitles(const Rules& rules, std::size_t named);

/// One line with the mutators in force and their factor on the score, cut off the top of `space` if there are any.
void drawMutatorPlate(Canvas& canvas, const Rules& rules, Box& space);

} // namespace stockade::ui
