#pragma once

#include "shared/world/collision.hpp"

namespace stockade {

struct Circle {
    Vec2 centre;
    float radius = 0;
};

/// Drops each waypoint that the body can pass by in a straight line, without coming into a circle that it would
/// have kept out of. The walk begins at `from`, which is not a waypoint. Gives the work done, in tiles crossed.
int straighten(const Grid& grid, Body body, Vec2 from, std::vector<Vec2>& waypoints,
               std::span<const Circle> avoid = {});

} // namespace stockade
