// Dijkstra's search, for a goal whose place is not known: the nearest cover, or the nearest tile beside a free tree.
//
// It visits the tiles that a body can walk to, nearest first, until the caller accepts one. It stops when its budget of
// work is spent, and can be resumed on a later tick.
#pragma once

#include "shared/nav/search/search_tree.hpp"

namespace stockade {

struct DijkstraLimits {
    float range = 1e9F; ///< The longest walk, in pixels.
    int work = 20'000;  ///< The budget. Each tile visited costs DijkstraSearch::workPerTile.
};

struct DijkstraResult {
    std::optional<Tile> tile;
    float distance = 0;     ///< The length of the walk to `tile`, in pixels.
    bool exhausted = false; ///< Every tile in range was refused. If neither this nor `tile`, the work ran out.
    int work = 0;
};

/// Keep one for each thread and reuse it, as with PathSearch.
class DijkstraSearch {
public:
    static constexpr int workPerTile = 4;
    using Test = std::function<bool(Tile)>;

    /// Starts a search. Apart from the starting tile, it neither visits nor crosses a tile that `enter` refuses.
    DijkstraResult nearest(const WalkMap& map, Vec2 from, DijkstraLimits limits, const Test& accept,
                           const Test& enter = {});
    /// Goes on with the last search, after its work ran out or to find the next nearest.
    DijkstraResult resume(const WalkMap& map, DijkstraLimits limits, const Test& accept, const Test& enter = {});

    /// The path from the start to the tile that was last accepted, as tile centres. See `pullString`.
    void traceWaypoints(std::vector<Vec2>& waypoints);

private:
    SearchTree tree_;
    bool started_ = false;
    std::uint32_t accepted_ = 0;
    std::vector<Tile> route_;
};

} // namespace stockade
