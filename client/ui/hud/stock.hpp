#pragma once

#include "client/ui/widgets/canvas.hpp"
#include "shared/world/rules.hpp"
#include "shared/world/standing.hpp"

#include <string>

namespace stockade::ui {

/// A count in at most four characters. From 10,000 on it is in thousands or millions, rounded up.
[[nodiscard]] std::string shortCount(int count);

/// Draws what a kind costs in wood and in stone, from the left of the box or `stacked` in its middle. What the village
/// lacks is in red.
void drawPrice(Canvas& canvas, const Kind& kind, const Standing& standing, Box box, bool stacked);

} // namespace stockade::ui
