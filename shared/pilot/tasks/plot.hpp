#pragma once

#include "shared/pilot/tasks/task.hpp"

namespace stockade {

/// Chooses building sites on the ground about the town centre, which a square ring of walls encloses. Each function
/// gives nothing if there is no site, or no need for one.
class Plot {
public:
    static constexpr int ringRadius = 8; ///< Tiles from the middle of the town centre to the walls.

    /// Tiles from the middle, along the farther axis.
    [[nodiscard]] static int tilesOut(Footprint centre, Tile tile);

    /// The middle of the tile against the inside of the ring that is nearest to a place beyond it.
    [[nodiscard]] static Vec2 behindWall(Footprint centre, Vec2 place);

    Plot(const Situation& situation, Footprint centre);

    /// Counting those that have been improved.
    [[nodiscard]] int count(KindId kind) const;

    [[nodiscard]] std::optional<BuildOrder> home(KindId kind) const;
    /// Just inside the walls, where it covers the part of the horde's routes that the others cover least.
    [[nodiscard]] std::optional<BuildOrder> tower(KindId kind) const;
    /// The gates in the middle of each side come first, then the walls, from where the pilot stands.
    [[nodiscard]] std::optional<BuildOrder> ringPiece(KindId wall) const;
    /// On a route, just outside the walls.
    [[nodiscard]] std::optional<BuildOrder> trap(KindId kind) const;
    /// Beside a dark stretch of a route that towers could reach.
    [[nodiscard]] std::optional<BuildOrder> torch(KindId kind) const;
    /// Against the inside of the wall, near a route.
    [[nodiscard]] std::optional<BuildOrder> post(KindId kind) const;
    [[nodiscard]] std::optional<BuildOrder> quarry(KindId kind) const;
    /// Of the structures that the kind improves, the nearest to where a route meets the walls.
    [[nodiscard]] std::optional<BuildOrder> improvement(KindId kind) const;

private:
    template <class Cost>
    [[nodiscard]] std::optional<BuildOrder> cheapest(KindId kind, int radius, Cost costOf) const;
    [[nodiscard]] bool roomy(Footprint site) const;
    /// The tiles of the horde's routes that are so many tiles out.
    [[nodiscard]] std::vector<Vec2> routeBetween(int nearest, int farthest) const;
    [[nodiscard]] int tilesOut(Tile tile) const {
        return std::max(std::abs(tile.x - middle_.x), std::abs(tile.y - middle_.y));
    }

    const Situation& situation_;
    const Scene& scene_;
    Footprint centre_;
    Tile middle_;
    std::vector<StructureSighting> built_;
};

} // namespace stockade
