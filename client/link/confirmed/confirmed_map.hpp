#pragma once

#include "shared/protocol/messages.hpp"

namespace stockade {

/// The terrain and its obstacles, as of the server's newest message. Prediction moves the player on this map.
class ConfirmedMap {
public:
    ConfirmedMap() = default;
    /// Memory is taken only as the terrain arrives, whatever size a server claims.
    ConfirmedMap(int width, int height) : width_(width), area_(static_cast<std::size_t>(width * height)) {}

    /// Gives false if the chunk is malformed, or runs past the end of the map.
    [[nodiscard]] bool apply(const MapChunk& chunk);
    /// The terrain must be complete.
    void apply(const StructureChanges& message, const Rules& rules);

    /// Whether all of the terrain has arrived. Until then the grid is empty.
    [[nodiscard]] bool complete() const { return grid_.area() > 0; }
    /// The share of the terrain that has arrived, from 0 to 1.
    [[nodiscard]] float progress() const;
    [[nodiscard]] const Grid& grid() const { return grid_; }

private:
    int width_ = 0;
    std::size_t area_ = 0;
    Bytes terrain_; ///< The tiles received so far, until there are enough to make the grid.
    Grid grid_;
};

/// Blocks the tiles under a structure, or frees them if it has been destroyed.
void stampObstacle(Grid& grid, const StructureSighting& structure, const Rules& rules);

} // namespace stockade
