#pragma once

#include "shared/world/map/tile.hpp"

#include <optional>

namespace stockade {

/// The tile whose middle is nearest to a point, within `range`, for which `accept(tile)` holds. It looks at every tile
/// in range, on the map or off it, so it is for short ranges and rare questions.
template <class Accept>
[[nodiscard]] std::optional<Tile> nearestTile(Vec2 point, float range, Accept accept) {
    std::optional<Tile> nearest;
    const int reach = tileAt(range) + 1;
    Footprint{tileAt(point) - Tile{reach, reach}, 2 * reach + 1}.forEachTile([&](Tile tile) {
        if (!within(centreOf(tile), point, range) || !accept(tile)) return;
        nearest = tile;
        range = distance(centreOf(tile), point);
    });
    return nearest;
}

} // namespace stockade
