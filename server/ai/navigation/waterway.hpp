// The way that a swimmer takes, and where it comes ashore.
//
// Water is closed on every walk map, so a swimmer has a search of its own: Dijkstra's, outward from where it dives.
// Fords and bridges cut a river into pools, so the search may pass under a few tiles of land at a higher cost, though
// never under rock. Every tile of bank that it reaches is a landing, and the caller says what each is worth. The work
// is bounded by a square window round the start.
#pragma once

#include "shared/world/map/grid.hpp"

#include <functional>

namespace stockade {

struct Waterway {
    std::vector<Vec2> waypoints; ///< In reverse order: the landing is first.
    float cost = 0;              ///< Of the landing, and a little for the length of the swim.
};

/// What it costs to go on from a landing, in tiles. Nothing if the swimmer cannot land there.
using LandingCost = std::function<std::optional<float>(Tile)>;

/// The way to the cheapest landing within `reach` tiles of a tile of water, across and down.
[[nodiscard]] std::optional<Waterway> findWaterway(const Grid& grid, Tile start, int reach, const LandingCost& costOf);

} // namespace stockade
