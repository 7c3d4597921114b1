#pragma once

#include "server/content/tiled/canvas.hpp"
#include "server/content/tiled/tileset.hpp"

namespace stockade::tiled {

struct PaintedLayers {
    std::vector<LayerCount> counts;
    bool scenery = false; ///< Several different tiles that say nothing are painted where no layer gives a terrain.
    bool blocks = false;  ///< Some tile stops walkers or places a thing.
};

/// Paints a map's tile layers from the bottom up.
[[nodiscard]] PaintedLayers paintTileLayers(const LayerPlan& plan, const Palette& palette, const Project& project,
                                            Canvas& canvas, Report& report);

} // namespace stockade::tiled
