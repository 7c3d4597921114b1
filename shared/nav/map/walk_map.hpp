// The navigation graph.
//
// For bodies of one size and mover, a WalkMap holds which tiles are open, the moves from each, and what jump point
// search needs to skip along rows and columns. A tile is open if the body fits at its centre with its whole margin
// free. The map is derived from the Grid and repaired from the grid's journal of changes; a repaired map must equal
// one that is built anew. Any number of threads may query it between refreshes.
#pragma once

#include "shared/nav/map/bit_row.hpp"
#include "shared/nav/map/clearance.hpp"
#include "shared/nav/map/destination.hpp"
#include "shared/nav/map/regions.hpp"

#include <memory>

namespace stockade {

class WalkMap {
public:
    WalkMap(const Grid& grid, Body body);

    /// Catches up with the grid that it was made from, touching only what has changed. It is cheap if nothing has.
    void refresh(const Grid& grid);

    [[nodiscard]] bool upToDate(const Grid& grid) const { return gridRevision_ == grid.revision(); }
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] int margin() const { return margin_; }
    [[nodiscard]] bool serves(Body body) const { return body.mover == mover_ && marginOf(body) == margin_; }
    /// Goes up whenever a tile opens or closes.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    [[nodiscard]] bool contains(Tile tile) const {
        return static_cast<unsigned>(tile.x) < static_cast<unsigned>(width_) &&
               static_cast<unsigned>(tile.y) < static_cast<unsigned>(height_);
    }
    [[nodiscard]] bool open(Tile tile) const { return contains(tile) && open_[cellOf(tile)]; }
    [[nodiscard]] Region region(Tile tile) const { return contains(tile) ? regions_.at(tile) : Region::None; }

    /// The tile that a body at a point sets out from: its own, or the nearest open one beside it.
    [[nodiscard]] std::optional<Tile> startTile(Vec2 point) const;
    [[nodiscard]] GoalArea goalArea(const Destination& destination) const;
    /// Whether a search would find a path. It only compares regions, so it is cheap.
    [[nodiscard]] bool connected(Vec2 from, const Destination& to) const;
    /// The nearest centre of an open tile within `range` pixels, in the given region if one is given. Distance
    /// is in a straight line, through walls too.
    [[nodiscard]] std::optional<Vec2> nearestFree(Vec2 point, float range, Region in = Region::None) const;

    // For searches. Cells number the tiles row by row, with a closed border round the map.

    [[nodiscard]] std::size_t cells() const { return exits_.size(); }
    [[nodiscard]] std::size_t cellOf(Tile tile) const { return (tile.y + 1) * (width_ + 2) + tile.x + 1; }
    /// A bit for each heading in which one may leave an open tile without cutting a corner; none for a closed one.
    [[nodiscard]] unsigned moves(Tile tile) const { return exits_[cellOf(tile)].moves; }
    /// A bit for each straight heading in which there is a jump point (a tile just past a corner) before a closed tile.
    [[nodiscard]] unsigned jumpPointsAhead(Tile tile) const { return exits_[cellOf(tile)].jumpPointsAhead; }
    /// Steps from a tile along a straight heading to the first that is closed, or that has just passed a corner.
    template <int heading>
    [[nodiscard]] int stepsToStop(Tile tile) const {
        return 1 + stops_[heading / 2].distanceToSet(stopBit(tile, heading) + 1);
    }

private:
    struct Exits {
        std::uint8_t moves = 0;
        std::uint8_t jumpPointsAhead = 0;
    };

    /// A tile's place in `stops_`. Each straight heading orders the cells so that going that way counts upward.
    [[nodiscard]] std::size_t stopBit(Tile tile, int heading) const {
        const std::size_t cell = heading % 4 == 0 ? cellOf(tile) : (tile.x + 1) * (height_ + 2) + tile.y + 1;
        return heading < 4 ? cell : cells() - 1 - cell;
    }
    [[nodiscard]] bool roomAt(const Grid& grid, Tile tile) const;
    void rebuild(const Grid& grid);
    void repairAround(const Grid& grid, Tile changed);
    void deriveMoves(Tile tile);
    bool deriveJumpPointAhead(Tile tile, int heading);

    Mover mover_;
    int margin_;
    int width_ = 0;
    int height_ = 0;
    std::uint64_t gridRevision_ = 0;
    std::uint64_t version_ = 0;
    BitRow open_;
    std::array<BitRow, 4> stops_; ///< For each straight heading: the tiles that are closed, or are jump points.
    std::vector<Exits> exits_;
    Regions regions_;
};

/// One WalkMap for each size and mover in use. Adding one does not move the others.
class WalkMaps {
public:
    /// Makes the body's map, unless there is one that serves it.
    const WalkMap& add(const Grid& grid, Body body);
    void refresh(const Grid& grid);
    /// Throws std::out_of_range unless such a body has been added.
    [[nodiscard]] const WalkMap& operator[](Body body) const;

private:
    std::vector<std::unique_ptr<WalkMap>> maps_;
};

} // namespace stockade
