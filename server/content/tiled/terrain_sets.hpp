#pragma once

#include "server/content/tiled/project.hpp"
#include "server/content/tiled/tile_data.hpp"

namespace stockade::tiled {

/// One of the terrains that Tiled's Terrain Brush paints with.
struct BrushTerrain {
    std::string name;
    Traits traits;
};

/// For each tile of a tileset, the terrain that is on at least half of its corners or edges in a terrain set.
/// Between equals, one that blocks wins.
[[nodiscard]] std::map<Gid, std::shared_ptr<const BrushTerrain>> brushTerrainsOf(const Element& tileset,
                                                                                 const Project& project);

} // namespace stockade::tiled
