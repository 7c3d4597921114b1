#include "client/cues/surroundings.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float armsReach = 40;       ///< From a unit's centre to a structure's edge.
constexpr float firstSeenWithin = 96; ///< How far a shot may fly before the first snapshot that holds it.
constexpr float offLine = 8;          ///< Positions and angles are rounded for sending.

template <class Wanted>
bool beside(const Scene& scene, Vec2 position, Obstacle obstacle, Wanted wanted) {
    // The grid answers most calls, and spares a search through every tree of the map.
    bool any = false;
    Footprint{tileAt(position) - Tile{2, 2}, 5}.forEachTile(
        [&](Tile tile) { any = any || scene.grid.obstacle(tile) == obstacle; });
    return any && std::ranges::any_of(scene.structures, [&](const StructureSighting& structure) {
               const Kind& kind = scene.rules[structure.kind];
               return kind.obstacle == obstacle && wanted(kind) &&
                      within(position, footprintOf(scene.rules, structure).box().nearestTo(position), armsReach);
           });
}

} // namespace

bool besideQuarry(const Scene& scene, Vec2 position) {
    return beside(scene, position, Obstacle::Building, [](const Kind& kind) { return kind.look.sprite == "quarry"; });
}

bool besideTar(const Scene& scene, Vec2 position) {
    return beside(scene, position, Obstacle::Fixture, [](const Kind& kind) { return kind.look.sprite == "tar_pit"; });
}

std::optional<StructureSighting> towerBehind(const Scene& scene, const UnitSighting& shot) {
    if (shot.player != PlayerId::None || shot.state == State::WindUp) return std::nullopt;
    const Vec2 back = shot.position - directionOf(shot.facing) * firstSeenWithin;
    std::optional<StructureSighting> nearest;
    float least = firstSeenWithin;
    for (const StructureSighting& structure : scene.structures) {
        if (scene.rules[structure.kind].range <= 0) continue;
        const Vec2 centre = footprintOf(scene.rules, structure).centre();
        if (!within(centre, shot.position, least) ||
            !within(centre, nearestOnSegment(back, shot.position, centre), offLine))
            continue;
        least = distance(centre, shot.position);
        nearest = structure;
    }
    return nearest;
}

} // namespace stockade
