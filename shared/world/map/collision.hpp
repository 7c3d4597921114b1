// Collision of round bodies with the tiles of the map.
//
// A move is cut into steps shorter than the body's radius, so that nothing tunnels. After each, the body is pushed out
// of the tile that it overlaps most, which makes it slide along walls. A body that fits before a move still fits after
// it. The server and a predicting client both run this, and must get the same bits.
#pragma once

#include "shared/world/map/grid.hpp"

namespace stockade {

/// A circle, and which tiles stop it.
struct Body {
    float radius = 12;
    Mover mover = Mover::Friend;
};

/// Whether the body overlaps nothing that stops it. Touching is not overlapping.
[[nodiscard]] bool fits(const Grid& grid, Vec2 position, Body body);

/// Where a body that fits ends up after a move: it slides along walls and round corners, and still fits.
[[nodiscard]] Vec2 slide(const Grid& grid, Vec2 position, Vec2 move, Body body);

/// Whether the body can go straight from one point to the other without touching a wall.
[[nodiscard]] bool walkable(const Grid& grid, Vec2 from, Vec2 to, Body body);

} // namespace stockade
