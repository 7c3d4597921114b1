#pragma once

#include "server/content/tiled/canvas.hpp"
#include "server/content/tiled/library.hpp"

namespace stockade::tiled {

/// Puts a map's objects on a canvas whose bounds are fixed. An object becomes one thing, or a fill of walls, gates or
/// trees, or terrain. True if any became terrain.
bool placeObjectLayers(const LayerPlan& plan, const Palette& palette, Library& library, Canvas& canvas, Report& report);

} // namespace stockade::tiled
