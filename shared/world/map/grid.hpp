#pragma once

#include "shared/world/map/tile.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace stockade {

inline constexpr int maxMapSide = 4096; ///< Tiles.

enum class Terrain : std::uint8_t { Grass, Dirt, Floor, Water, Rock };

/// What stands on a tile. A fixture, such as a trap or a torch, takes up the tile but stops nothing.
enum class Obstacle : std::uint8_t { None, Tree, Building, Wall, Gate, Fixture };

/// Who or what wants to cross a tile. Rock and the outside of the map stop all of them.
enum class Mover : std::uint8_t {
    Friend = 1,   ///< Players and villagers: stopped by water and by every obstacle but a gate.
    Monster = 2,  ///< Stopped by water and by every obstacle.
    Breacher = 4, ///< The plan of a monster that will break walls and gates: stopped by the rest.
    Sight = 8,    ///< Looks, blows and shots: stopped by every obstacle, but not by water.
    Lob = 16,     ///< Shots from a tower, or over a wall: stopped by rock alone.
};

/// The map as it is now: its terrain, and what has been built or felled on it.
class Grid {
public:
    Grid() = default;
    /// All grass.
    Grid(int width, int height);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] std::size_t area() const { return stops_.size(); }
    [[nodiscard]] Box bounds() const { return {{}, cornerOf({width_, height_})}; }

    [[nodiscard]] bool contains(Tile tile) const {
        return static_cast<unsigned>(tile.x) < static_cast<unsigned>(width_) &&
               static_cast<unsigned>(tile.y) < static_cast<unsigned>(height_);
    }
    /// Row by row, for tables with an entry per tile. The tile must be on the map.
    [[nodiscard]] std::size_t indexOf(Tile tile) const { return static_cast<std::size_t>(tile.y * width_ + tile.x); }

    [[nodiscard]] Terrain terrain(Tile tile) const { return contains(tile) ? terrain_[indexOf(tile)] : Terrain::Rock; }
    [[nodiscard]] Obstacle obstacle(Tile tile) const {
        return contains(tile) ? obstacles_[indexOf(tile)] : Obstacle::None;
    }
    [[nodiscard]] bool blocks(Tile tile, Mover mover) const {
        return !contains(tile) || (stops_[indexOf(tile)] & static_cast<std::uint8_t>(mover)) != 0;
    }

    /// These ignore tiles that are off the map.
    void setTerrain(Tile tile, Terrain terrain);
    void setObstacle(Tile tile, Obstacle obstacle);
    void setObstacle(Footprint footprint, Obstacle obstacle);

    /// Counts the changes, so that tables derived from the grid can tell when they are stale.
    [[nodiscard]] std::uint64_t revision() const { return forgotten_ + journal_.size(); }
    /// The tiles changed after that revision, oldest first; nothing if it is too long ago to repair from.
    [[nodiscard]] std::optional<std::span<const Tile>> changesSince(std::uint64_t revision) const;

private:
    void refresh(Tile tile);

    int width_ = 0;
    int height_ = 0;
    std::vector<Terrain> terrain_;
    std::vector<Obstacle> obstacles_;
    std::vector<std::uint8_t> stops_; ///< The Mover bits that each tile stops.
    std::vector<Tile> journal_;       ///< The tiles that changed lately, oldest first.
    std::uint64_t forgotten_ = 0;     ///< How many earlier changes have been dropped from the journal.
};

} // namespace stockade
