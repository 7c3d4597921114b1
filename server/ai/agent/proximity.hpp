#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// The distance between two bodies' edges. It is negative when they overlap.
[[nodiscard]] inline float gapBetween(const Unit& a, const Unit& b) {
    return distance(a.position, b.position) - a.radius - b.radius;
}

/// The range of a query that has no limit.
inline constexpr float anyDistance = SpatialGrid::refused;

/// The filter of a query that refuses nothing.
inline constexpr auto acceptAny = [](const auto& /*thing*/) { return true; };

/// The nearest present unit of a spatial grid, within `range` of a point, for which `accept(unit)` holds.
template <class Accept>
[[nodiscard]] const Unit* nearestIn(const World& world, const SpatialGrid& index, Vec2 point, float range,
                                    Accept accept) {
    const auto* entry = index.nearest(point, range, world.indexSlack, [&](const SpatialGrid::Entry& candidate) {
        const Unit& unit = world.units[candidate.row];
        const float away = distance(unit.position, point);
        return away <= range && unit.present && accept(unit) ? away : SpatialGrid::refused;
    });
    return entry != nullptr ? &world.units[entry->row] : nullptr;
}

/// A dummy counts as a player.
[[nodiscard]] inline const Unit* nearestPlayerTo(const World& world, Vec2 point, float range = anyDistance) {
    return nearestIn(world, world.index.players, point, range, acceptAny);
}

/// The monster with the smallest gap to a unit, if that is at most `gap`.
[[nodiscard]] inline const Unit* nearestMonsterTo(const World& world, const Unit& self, float gap) {
    const Unit* nearest = nullptr;
    forEachUnitIn(
        world, grownByBodies(world, Box::around(self.position, self.radius + gap)),
        [&](const Unit& unit) {
            if (unit.role != Role::Monster || gapBetween(self, unit) > gap) return;
            nearest = &unit;
            gap = gapBetween(self, unit);
        },
        Among::NotPlayers);
    return nearest;
}

} // namespace stockade
