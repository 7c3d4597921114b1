#pragma once

#include "shared/world/map/tile.hpp"

#include <cstdint>
#include <vector>

namespace stockade {

/// A coarse map of the danger that the horde believes in. Its flow fields pay for it, and so lead round it.
struct DangerMap {
    static constexpr int maxCells = 128;   ///< Across and down.
    static constexpr int stepsPerTile = 8; ///< A danger of this much makes crossing a tile cost one tile more.

    int cellTiles = 1;
    int columns = 0;
    std::vector<std::uint8_t> cells; ///< Row by row. Empty if there is no danger anywhere.

    friend bool operator==(const DangerMap&, const DangerMap&) = default;

    /// 0 for a tile that it does not cover.
    [[nodiscard]] unsigned at(Tile tile) const {
        if (tile.x < 0 || tile.y < 0 || tile.x / cellTiles >= columns) return 0;
        const auto cell = static_cast<std::size_t>(tile.y / cellTiles) * columns + tile.x / cellTiles;
        return cell < cells.size() ? cells[cell] : 0;
    }
};

/// What the horde has learned of the village. It need not be true. Every player is told all of it.
struct HordeBelief {
    DangerMap danger;
    std::vector<Vec2> towers; ///< Where scouts have reported one, decoys included.

    friend bool operator==(const HordeBelief&, const HordeBelief&) = default;
};

} // namespace stockade
