#pragma once

#include "shared/math/random.hpp"
#include "shared/nav/map/walk_map.hpp"

// The slow and obvious ways to do what the layer does, and random maps to try both on.
namespace stockade {

inline constexpr double noRoute = 1e18;

/// Rock in blots of up to `blot` tiles a side, over about `share` of the ground.
[[nodiscard]] Grid rockyGrid(int width, int height, float share, int blot, Random& random);
[[nodiscard]] Tile anyTile(const Grid& grid, Random& random);
/// A point at which the body fits, on a tile where it has room; nothing if many tries find none.
[[nodiscard]] std::optional<Vec2> anySpot(const Grid& grid, Body body, Random& random);

[[nodiscard]] bool hasRoom(const Grid& grid, Tile tile, Body body);
/// Plain Dijkstra, by Grid::indexOf: the tiles of walking from one to each, or `noRoute`.
[[nodiscard]] std::vector<double> distancesFrom(const Grid& grid, Tile start, Body body, bool diagonals = true);

} // namespace stockade
