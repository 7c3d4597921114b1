#include "shared/nav/search/dijkstra_search.hpp"

namespace stockade {
namespace {

float pixelsIn(Cost cost) { return static_cast<float>(cost) * (tileSize / straightCost); }

} // namespace

DijkstraResult DijkstraSearch::nearest(const WalkMap& map, Vec2 from, DijkstraLimits limits, const Test& accept,
                                       const Test& enter) {
    const auto start = map.startTile(from);
    started_ = start.has_value();
    if (start) tree_.restart(map, *start, 0, diagonalCost);
    return resume(map, limits, accept, enter);
}

DijkstraResult DijkstraSearch::resume(const WalkMap& map, DijkstraLimits limits, const Test& accept,
                                      const Test& enter) {
    DijkstraResult result;
    while (result.work < limits.work && !result.tile) {
        const auto number = started_ ? tree_.take(map) : std::nullopt;
        result.exhausted = !number;
        if (!number) break;
        result.work += workPerTile;
        const SearchTree::Node node = tree_[*number];
        if (*number != 0 && enter && !enter(node.tile)) continue;
        for (unsigned moves = map.moves(node.tile); moves != 0; moves &= moves - 1) {
            const int heading = std::countr_zero(moves);
            const Tile tile = node.tile + compass[heading];
            const Cost cost = node.cost + stepCost(heading);
            if (tree_.improves(map.cellOf(tile), cost) && pixelsIn(cost) <= limits.range) {
                tree_.add(map.cellOf(tile), {tile, cost, heading, *number}, cost);
            }
        }
        if (!accept(node.tile)) continue;
        accepted_ = *number;
        result.tile = node.tile;
        result.distance = pixelsIn(node.cost);
    }
    return result;
}

void DijkstraSearch::traceWaypoints(std::vector<Vec2>& waypoints) {
    tree_.traceRoute(accepted_, route_);
    waypoints.clear();
    for (const Tile tile : route_) waypoints.push_back(centreOf(tile));
}

} // namespace stockade
