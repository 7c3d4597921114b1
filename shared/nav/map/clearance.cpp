#include "shared/nav/map/clearance.hpp"

#include <algorithm>

namespace stockade {

int marginOf(Body body) {
    if (body.radius <= tileSize / 2) return 0;
    return static_cast<int>(std::ceil((body.radius - tileSize / 2) / tileSize));
}

std::optional<Tile> obstacleAt(const Grid& grid, Tile tile, Body body) {
    const auto offCentre = [&](Tile other) { return lengthSquared(centreOf(other) - centreOf(tile)); };
    std::optional<Tile> found;
    squareRound(tile, marginOf(body)).forEachTile([&](Tile other) {
        if (!grid.blocks(other, body.mover) || grid.obstacle(other) == Obstacle::None) return;
        if (!found || offCentre(other) < offCentre(*found)) found = other;
    });
    return found;
}

float breachPenalty(const Grid& grid, Tile tile, Body body, const BreachCost& breachCost) {
    const Footprint square = squareRound(tile, marginOf(body));
    float total = 0;
    square.forEachTile([&](Tile other) {
        if (!grid.blocks(other, body.mover) || grid.blocks(other, Mover::Breacher)) return;
        total += std::max(0.0F, breachCost(other));
    });
    return std::min(total / static_cast<float>(square.side), maxBreachCost);
}

} // namespace stockade
