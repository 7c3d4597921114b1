#pragma once

#include "shared/world/map/level.hpp"
#include "shared/world/rules.hpp"

namespace stockade {

/// The text of a TMX file. It holds its own tileset and pictures, so Tiled opens it wherever it is. It reads back as
/// the same level if the trees come first, row by row, and no object has properties; a generated level is like that.
/// Throws BadInput if a picture is missing from the game's `maps/tiles` folder.
[[nodiscard]] std::string exportTmx(const Level& level, const Rules& rules);

} // namespace stockade
