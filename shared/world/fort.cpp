#include "shared/world/fort.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float parapetReach = 28; ///< From a person's centre to the wall's edge.

} // namespace

Footprint footprintOf(const Rules& rules, const StructureSighting& structure) {
    return {structure.corner, rules[structure.kind].side};
}

const StructureSighting* structureAt(const Scene& scene, Tile tile) {
    if (scene.grid.obstacle(tile) == Obstacle::None) return nullptr;
    const auto found = std::ranges::find_if(scene.structures, [&](const StructureSighting& structure) {
        return footprintOf(scene.rules, structure).contains(tile);
    });
    return found != scene.structures.end() ? &*found : nullptr;
}

std::optional<Footprint> findTownCentre(const Scene& scene) {
    for (const StructureSighting& structure : scene.structures) {
        if (structure.kind == scene.rules.townCentre) return footprintOf(scene.rules, structure);
    }
    return std::nullopt;
}

bool mansWall(const Grid& grid, Vec2 position) {
    bool beside = false;
    Footprint{tileAt(position) - Tile{1, 1}, 3}.forEachTile([&](Tile tile) {
        const bool barrier = grid.obstacle(tile) == Obstacle::Wall || grid.obstacle(tile) == Obstacle::Gate;
        beside = beside || (barrier && within(position, boxOf(tile).nearestTo(position), parapetReach));
    });
    return beside;
}

} // namespace stockade
