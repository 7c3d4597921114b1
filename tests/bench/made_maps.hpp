#pragma once

#include "shared/math/random.hpp"
#include "shared/world/map/grid.hpp"

// Square maps for benchmarks that are given none.
namespace stockade {

/// Square rocks of up to `largest` tiles a side, over about `share` of the ground.
[[nodiscard]] Grid scatteredMap(int side, float share, int largest, Random& random);

/// Square rooms between thin walls. Doors `door` tiles wide join them into a maze, and `spareDoors` is the chance
/// of one more in each other wall.
[[nodiscard]] Grid roomsMap(int side, int room, int door, float spareDoors, Random& random);

} // namespace stockade
