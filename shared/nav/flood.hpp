#pragma once

#include "shared/nav/search_tree.hpp"

namespace stockade {

struct FloodLimits {
    float range = 1e9F; ///< Pixels of walking.
    int work = 20'000;  ///< Flood::workPerTile for each tile offered.
};

struct FloodResult {
    std::optional<Tile> tile;
    float distance = 0;     ///< Pixels of walking to it.
    bool exhausted = false; ///< Every tile in range was refused. If neither this nor `tile`, the work ran out.
    int work = 0;
};

/// Offers the tiles that a body can walk to, nearest first, until one is accepted: the nearest cover, the nearest
/// tile beside a free tree. Keep one for each thread and reuse it, as with PathSearch.
class Flood {
public:
    static constexpr int workPerTile = 4;
    using Test = std::function<bool(Tile)>;

    /// It neither offers nor crosses a tile that `enter` refuses, the first excepted.
    FloodResult nearest(const WalkMap& map, Vec2 from, FloodLimits limits, const Test& accept, const Test& enter = {});
    /// Goes on with the last flood, after its work ran out or to find the next nearest.
    FloodResult resume(const WalkMap& map, FloodLimits limits, const Test& accept, const Test& enter = {});

    /// The way that the flood took to the tile it last accepted, as tile centres from the first. See `straighten`.
    void traceWaypoints(std::vector<Vec2>& waypoints);

private:
    SearchTree tree_;
    bool planted_ = false;
    std::uint32_t accepted_ = 0;
    std::vector<Tile> route_;
};

} // namespace stockade
