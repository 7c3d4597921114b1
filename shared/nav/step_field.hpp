#pragma once

#include "shared/nav/walk_map.hpp"

namespace stockade {

/// Breadth-first distances to one moving tile over the four-connected graph, for all who hunt it to share. It
/// covers a square round that tile, so its cost does not grow with the map. Readers see the last whole search.
class StepField {
public:
    /// `reach` is in tiles each way, at most 127.
    explicit StepField(int reach = 40);

    /// Call it each tick. It works on the search in progress, or starts one if the root has moved or the map has
    /// changed since the last began. Gives the work done. The root itself need not be open.
    int follow(const WalkMap& map, Tile root, int workLimit);

    [[nodiscard]] Tile root() const { return whole_.root; }
    /// Nothing if the tile is cut off or out of reach, or before the first search is whole.
    [[nodiscard]] std::optional<int> steps(Tile tile) const;
    /// A neighbour that is one step nearer: the one along `preferred` if that is. Nothing at the root.
    [[nodiscard]] std::optional<Tile> next(Tile tile, Tile preferred = {}) const;

private:
    struct Sheet {
        Tile root;
        std::uint64_t mapVersion = 0;
        std::vector<std::uint16_t> steps; ///< Empty until first used.
    };

    [[nodiscard]] std::optional<std::size_t> indexIn(const Sheet& sheet, Tile tile) const;

    int reach_;
    Sheet whole_;
    Sheet growing_;
    std::vector<Tile> queue_;
    std::size_t head_ = 0;
};

} // namespace stockade
