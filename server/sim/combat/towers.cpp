#include "server/sim/combat/towers.hpp"

#include "server/sim/combat/projectiles.hpp"
#include "shared/world/map/line_of_sight.hpp"

namespace stockade {
namespace {

constexpr int ticksBetweenLooks = 12;
constexpr float overshoot = 1.25F; ///< Times its range that a shot flies, to meet a target that is leaving.

const Unit* nearestTarget(const World& world, Vec2 from, float range) {
    const auto* entry =
        world.index.units.nearest(from, range, world.indexSlack, [&](const SpatialGrid::Entry& candidate) {
            const Unit& unit = world.units[candidate.row];
            const bool exposed = unit.present && unit.role == Role::Monster &&
                                 hasLineOfSight(world.grid, from, unit.position, Mover::Lob);
            return exposed ? distance(unit.position, from) : SpatialGrid::refused;
        });
    return entry != nullptr ? &world.units[entry->row] : nullptr;
}

void man(World& world, Structure& tower, const TowerRules& rules) {
    const Vec2 from = tower.footprint.centre();
    const Unit* target = nearestTarget(world, from, rules.gun.range);
    tower.readyAt = world.now + (target != nullptr ? ticksIn(rules.cooldown) : ticksBetweenLooks);
    if (target == nullptr) return;
    const float flight = distance(target->position, from) / world.rules[rules.gun.projectile].speed;
    const Vec2 meeting = target->position + target->heading * (target->speed * target->pace * flight);
    launch(world, {.kind = rules.gun.projectile,
                   .position = from,
                   .direction = normalised(meeting - from),
                   .range = rules.gun.range * overshoot,
                   .harm = {.damage = rules.gun.damage},
                   .attacker = {.position = from},
                   .targets = rules.targets,
                   .mover = Mover::Lob});
}

} // namespace

void stepTowers(World& world) {
    for (const StructureHandle handle : world.structures.buildings()) {
        Structure& building = *world.structures.find(handle);
        const auto* rules = std::get_if<TowerRules>(&world.book.tunings[rowOf(building.kind)]);
        if (rules != nullptr && world.now >= building.readyAt) man(world, building, *rules);
    }
}

} // namespace stockade
