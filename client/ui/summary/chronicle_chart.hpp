#pragma once

#include "client/ui/widgets/canvas.hpp"
#include "shared/world/chronicle.hpp"

namespace stockade::ui {

/// Draws the chronicle's lines over its days and nights, with a legend and icons for the chief moments. `marked` is a
/// time to draw a rule at. Gives the box in which time runs from left to right.
Box drawChronicleChart(Canvas& canvas, Box space, const Chronicle& chronicle, Tick marked);

/// Where a time is, across that box.
[[nodiscard]] float chartPlaceOf(const Chronicle& chronicle, Box plot, Tick tick);

void drawMomentIcon(Canvas& canvas, ChronicleMoment::Topic topic, Box box);

} // namespace stockade::ui
