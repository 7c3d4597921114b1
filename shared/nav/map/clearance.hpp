// Clearance: how bodies larger than a tile fit on a grid.
//
// A body can stand on a tile if a square of tiles round it is free. Searches then treat the body as a point, on a map
// whose obstacles have been grown by that margin.
#pragma once

#include "shared/world/map/collision.hpp"

#include <functional>

namespace stockade {

/// The rings of free tiles that a body needs round its own: none up to a radius of 16, one up to 48, and so on.
[[nodiscard]] int marginOf(Body body);

constexpr Footprint squareRound(Tile tile, int margin) { return {tile - Tile{margin, margin}, 2 * margin + 1}; }

/// The cost of breaking the wall, gate or building on a tile, in tiles of detour: at most `maxBreachCost`.
using BreachCost = std::function<float(Tile)>;
inline constexpr float maxBreachCost = 1000;

/// The most central wall, building or tree that keeps the body from standing on a tile.
[[nodiscard]] std::optional<Tile> obstacleAt(const Grid& grid, Tile tile, Body body);

/// The extra cost, in tiles, of stepping onto a tile whose square holds walls. It is divided by the square's side, so
/// that a large body which goes right through a wall pays once for each piece of it.
[[nodiscard]] float breachPenalty(const Grid& grid, Tile tile, Body body, const BreachCost& breachCost);

} // namespace stockade
