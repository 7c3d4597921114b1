// Finding cover.
//
// Dijkstra's search spreads from the creature, and takes the first tile at which its whole body is hidden from the
// threat and no other player has a line of sight. It never goes toward the threat or past it, nor outside its circle.
#pragma once

#include "server/sim/state/world.hpp"
#include "shared/math/circle.hpp"
#include "shared/nav/search/dijkstra_search.hpp"

namespace stockade {

struct CoverPath {
    std::vector<Vec2> waypoints; ///< In order, ending at the cover. Empty if none was found.
    int work = 0;
};

/// The threat stands at the circle's centre. The search is short, and is not sliced across ticks.
[[nodiscard]] CoverPath findCover(const World& world, const WalkMap& map, DijkstraSearch& search, const Unit& unit,
                                  Circle threat);

} // namespace stockade
