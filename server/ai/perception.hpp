#pragma once

#include "server/sim/actions.hpp"

// What a creature can find out about its surroundings.
namespace stockade {

/// Bodies this near count as touching.
inline constexpr float contactGap = 5;

[[nodiscard]] inline float gapBetween(const Unit& a, const Unit& b) {
    return distance(a.position, b.position) - a.radius - b.radius;
}

/// The present unit of an index that is nearest within `range`, of those that `accept(unit)`.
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

/// Dummies count as players, here and below.
template <class Accept>
[[nodiscard]] const Unit* nearestPlayer(const World& world, const Unit& self, float range, Accept accept) {
    return nearestIn(world, world.index.players, self.position, range, accept);
}

[[nodiscard]] const Unit* nearestPlayer(const World& world, const Unit& self, float range = SpatialGrid::refused);

/// The nearest player or villager within a gap, of those that `accept(unit)`.
template <class Accept>
[[nodiscard]] const Unit* nearestPerson(const World& world, const Unit& self, float gap, Accept accept) {
    const auto close = [&](const Unit& unit) { return gapBetween(self, unit) <= gap && accept(unit); };
    float range = gap + self.radius + smallRadius;
    const Unit* player = nearestPlayer(world, self, range, close);
    if (player != nullptr) range = distance(player->position, self.position);
    const Unit* villager = nearestIn(world, world.index.villagers, self.position, range, close);
    return villager != nullptr ? villager : player;
}

[[nodiscard]] const Unit* nearestMonster(const World& world, const Unit& self, float gap);

/// Of the target that a creature has and the nearest that it could have, the one to go for. It changes only for
/// one that is clearly nearer, so it does not dither between two. Either may be none.
[[nodiscard]] const Unit* steadier(const Unit& self, const Unit* current, const Unit* nearest);

/// Where a target is, from a creature's point of view.
struct Bearing {
    Vec2 point; ///< A unit's centre, or just inside a structure's nearest edge.
    float gap = 0;
};

/// Nothing if the target has gone.
[[nodiscard]] std::optional<Bearing> bearingOf(const World& world, const Unit& self, const Target& target);

/// In contact, with no wall between.
[[nodiscard]] bool touches(const World& world, const Unit& self, Bearing bearing);

} // namespace stockade
