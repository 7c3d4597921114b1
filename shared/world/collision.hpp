#pragma once

#include "shared/world/grid.hpp"

namespace stockade {

/// A round body as the map meets it.
struct Body {
    float radius = 12;
    Traffic traffic = Traffic::Friend;
};

/// Whether the body overlaps nothing that stops it. Touching is not overlapping.
[[nodiscard]] bool fits(const Grid& grid, Vec2 position, Body body);

/// Where a body that fits ends up after a move: it slides along walls and round corners, and still fits.
[[nodiscard]] Vec2 slide(const Grid& grid, Vec2 position, Vec2 move, Body body);

/// Whether the body can go straight from one point to the other without touching a wall.
[[nodiscard]] bool walkable(const Grid& grid, Vec2 from, Vec2 to, Body body);

} // namespace stockade
