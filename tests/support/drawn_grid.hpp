#pragma once

#include "shared/world/map/grid.hpp"

#include <string>
#include <vector>

namespace stockade {

using Drawing = std::vector<std::string>;

/// '#' is rock, '~' water, 'T' a tree, 'W' a wall, 'G' a gate and 'H' a building. Anything else is grass.
[[nodiscard]] Grid drawnGrid(const Drawing& rows);

/// The first tile drawn with that letter. Throws if there is none.
[[nodiscard]] Tile tileMarked(const Drawing& rows, char letter);

} // namespace stockade
