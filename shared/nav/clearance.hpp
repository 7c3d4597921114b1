#pragma once

#include "shared/world/collision.hpp"

#include <functional>

// The square of tiles that a body needs to stand on one, and what is in it.
namespace stockade {

/// The rings of free tiles that a body needs round its own: none up to a radius of 16, one up to 48, and so on.
[[nodiscard]] int marginOf(Body body);

constexpr Footprint squareRound(Tile tile, int margin) { return {tile - Tile{margin, margin}, 2 * margin + 1}; }

/// What breaking the wall, gate or building on a tile is worth, in tiles of detour: at most `mostBreachCost`.
using BreachCost = std::function<float(Tile)>;
inline constexpr float mostBreachCost = 1000;

/// The most central wall, building or tree that keeps the body from standing on a tile.
[[nodiscard]] std::optional<Tile> obstacleAt(const Grid& grid, Tile tile, Body body);

/// What stepping onto a tile adds, in tiles, so that going right through a wall pays once for each piece in the way.
[[nodiscard]] float breachToll(const Grid& grid, Tile tile, Body body, const BreachCost& breachCost);

} // namespace stockade
