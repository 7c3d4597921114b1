// A distance field, or Dijkstra map, round one moving tile.
//
// Everyone who hunts the same player along rows and columns shares one breadth-first search of the four-connected grid.
// It covers only a square round its root, so its cost does not grow with the map. It is built in slices, and readers
// always see the last search that finished.
#pragma once

#include "shared/nav/map/walk_map.hpp"

namespace stockade {

class DistanceField {
public:
    /// `reach` is in tiles each way, at most 127.
    explicit DistanceField(int reach = 40);

    /// Call it each tick. It works on the search in progress, or starts one if the root has moved or the map has
    /// changed since the last began. Returns the work done. The root itself need not be open.
    int follow(const WalkMap& map, Tile root, int workLimit);

    [[nodiscard]] Tile root() const { return finished_.root; }
    /// The steps from a tile to the root. Nothing if it is cut off or out of reach, or until a search has finished.
    [[nodiscard]] std::optional<int> steps(Tile tile) const;
    /// A neighbour that is one step nearer: the one along `preferred` if there is a choice. Nothing at the root.
    [[nodiscard]] std::optional<Tile> next(Tile tile, Tile preferred = {}) const;

private:
    struct Distances {
        Tile root;
        std::uint64_t mapVersion = 0;
        std::vector<std::uint16_t> steps; ///< Empty until first used.
    };

    [[nodiscard]] std::optional<std::size_t> indexIn(const Distances& field, Tile tile) const;

    int reach_;
    Distances finished_;
    Distances building_;
    std::vector<Tile> queue_;
    std::size_t head_ = 0;
};

} // namespace stockade
