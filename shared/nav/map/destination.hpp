#pragma once

#include "shared/nav/map/compass.hpp"

#include <optional>

namespace stockade {

/// Where a walk ends: at a point, or beside a building or a tree. Either converts to it. If the body cannot stand
/// on a point's tile, as a monster cannot in a gateway, the walk ends beside that tile.
struct Destination {
    constexpr Destination(Vec2 at = {}) : footprint{tileAt(at)}, point(at) {}
    constexpr Destination(Footprint beside) : footprint(beside) {}

    friend constexpr bool operator==(const Destination&, const Destination&) = default;

    Footprint footprint;
    std::optional<Vec2> point;
};

/// The tiles that count as having arrived: a rectangle, and perhaps those along its sides. Never those off its
/// corners, from which two diagonal walls could still be in the way.
struct GoalArea {
    Tile first;
    Tile last;
    int fringe = 0; ///< 1 to take in the tiles along the sides.

    /// How many columns and rows a tile is outside the rectangle.
    [[nodiscard]] constexpr Tile offset(Tile tile) const {
        return {std::max(std::max(first.x - tile.x, tile.x - last.x), 0),
                std::max(std::max(first.y - tile.y, tile.y - last.y), 0)};
    }
    [[nodiscard]] constexpr bool contains(Tile tile) const { return offset(tile).x + offset(tile).y <= fringe; }
    /// The heuristic for A*: the octile distance to the rectangle, raised so that it is equal all over the goal area.
    [[nodiscard]] constexpr Cost estimateFrom(Tile tile) const {
        return std::max(octileCost(offset(tile).x, offset(tile).y), straightCost * fringe);
    }
};

} // namespace stockade
