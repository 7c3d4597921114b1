// String pulling, or path smoothing.
//
// A path on a grid zigzags along eight directions. This drops each waypoint that the body can pass by in a straight
// line. The result is still walkable, and goes no deeper into a circle to be avoided than the original did.
#pragma once

#include "shared/math/circle.hpp"
#include "shared/world/map/collision.hpp"

namespace stockade {

/// The walk begins at `from`, which is not a waypoint. Returns the work done, in tiles crossed.
int pullString(const Grid& grid, Body body, Vec2 from, std::vector<Vec2>& waypoints,
               std::span<const Circle> avoid = {});

} // namespace stockade
