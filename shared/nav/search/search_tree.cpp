#include "shared/nav/search/search_tree.hpp"

namespace stockade {

void SearchTree::restart(const WalkMap& map, Tile root, Cost estimate, Cost maxRise) {
    if (++search_ == 0 || best_.size() < map.cells()) {
        best_.assign(std::max(best_.size(), map.cells()), {});
        search_ = 1;
    }
    nodes_.clear();
    queue_.reset(estimate / bucketWidth, maxRise / bucketWidth + 1);
    add(map.cellOf(root), {.tile = root}, estimate);
}

void SearchTree::traceRoute(std::uint32_t number, std::vector<Tile>& route) const {
    const auto sign = [](int value) { return int{value > 0} - int{value < 0}; };
    route.assign(1, nodes_[number].tile);
    Tile lastStep;
    const auto runTo = [&](Tile tile) {
        const Tile step{sign(tile.x - route.back().x), sign(tile.y - route.back().y)};
        if (step == Tile{}) return;
        if (step == lastStep) route.pop_back();
        route.push_back(tile);
        lastStep = step;
    };
    for (; number != 0; number = nodes_[number].parent) {
        const Tile from = nodes_[nodes_[number].parent].tile;
        const Tile leg = nodes_[number].tile - from;
        runTo(from + times({sign(leg.x), sign(leg.y)}, std::min(std::abs(leg.x), std::abs(leg.y))));
        runTo(from);
    }
    std::reverse(route.begin(), route.end());
}

} // namespace stockade
