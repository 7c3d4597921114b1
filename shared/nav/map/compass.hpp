#pragma once

#include "shared/world/map/tile.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

// The eight moves from a tile, and what they cost.
namespace stockade {

/// The step for each heading. A heading counts eighths of a turn clockwise from east, so the even ones are straight.
inline constexpr std::array<Tile, 8> compass{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
inline constexpr std::array<Tile, 4> straightSteps{compass[0], compass[2], compass[4], compass[6]};

/// 239/169 is the square root of two to five figures, and no route on the largest map overflows with it.
using Cost = std::uint32_t;
inline constexpr Cost straightCost = 169;
inline constexpr Cost diagonalCost = 239;

constexpr Cost stepCost(int heading) { return heading % 2 == 0 ? straightCost : diagonalCost; }

/// The octile distance: the cost of crossing so many columns and rows of open ground.
constexpr Cost octileCost(int columns, int rows) {
    return straightCost * std::max(columns, rows) + (diagonalCost - straightCost) * std::min(columns, rows);
}

constexpr Tile times(Tile step, int count) { return {step.x * count, step.y * count}; }

} // namespace stockade
