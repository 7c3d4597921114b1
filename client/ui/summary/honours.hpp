#pragma once

#include "client/ui/widgets/canvas.hpp"
#include "shared/world/standing.hpp"

namespace stockade::ui {

/// Says who did most of each thing that anybody did. Cuts the room that it takes off the top of `space`.
void drawHonours(Canvas& canvas, Box& space, std::span<const RosterEntry> roster);

} // namespace stockade::ui
