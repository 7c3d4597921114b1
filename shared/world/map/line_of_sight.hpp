// Line of sight.
//
// Whether a monster sees a player, and where an arrow meets a wall, are both answered by casting a ray over the grid.
// The ray visits every tile that it crosses, in order (the voxel traversal of Amanatides and Woo, 1987). It never slips
// between two walls that meet at a corner, so a diagonal line of walls is as tight as a straight one.
#pragma once

#include "shared/world/map/grid.hpp"

namespace stockade {

struct RayHit {
    Tile tile;
    float share = 0; ///< Of the way along the ray, 0 to 1.
};

/// The first tile after the starting one that stops a ray. Nothing passes between two walls that meet at a corner.
[[nodiscard]] std::optional<RayHit> castRay(const Grid& grid, Vec2 from, Vec2 to, Mover mover);

/// No wall between. The tiles that the two ends stand on do not count, so one sees into and out of a gateway.
[[nodiscard]] bool hasLineOfSight(const Grid& grid, Vec2 from, Vec2 to, Mover mover = Mover::Sight);

} // namespace stockade
