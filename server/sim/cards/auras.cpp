#include "server/sim/cards/auras.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "server/sim/players.hpp"
#include "shared/math/circle.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float auraRadius = 192;
constexpr int auraTicks = ticksIn(1);
constexpr float auraSeconds = 1.1F; ///< A little longer, so that an aura has no gaps.
constexpr float maxWard = 0.9F;
constexpr int markTicks = ticksIn(0.33F); ///< For which an ability is shown on the ground.
constexpr int ticksBetweenTramples = 4;
constexpr float trampleRadius = 64;
constexpr float trampleKnockBack = 32;
constexpr float trailSeconds = 4;

void helpBuildings(World& world, Circle area, const AbilityRules& help) {
    const Tick until = world.now + ticksIn(help.seconds);
    const Box box = Box::around(area.centre, area.radius);
    for (int y = tileAt(box.min.y); y <= tileAt(box.max.y); ++y) {
        for (int x = tileAt(box.min.x); x <= tileAt(box.max.x); ++x) {
            Structure* building = world.structures.at({x, y});
            if (building == nullptr || building->obstacle == Obstacle::Tree) continue;
            const Vec2 nearest = building->footprint.box().grown(-1).nearestTo(area.centre);
            if (tileAt(nearest) != Tile{x, y} || !area.contains(nearest)) continue;
            building->exposure.apply({1 - help.ward, until}, world.now);
            building->haste.apply({1 + help.towerHaste, until}, world.now);
            if (help.mend > 0 && building->health < building->maxHealth)
                world.structures.setHealth(*building, std::min(building->health + help.mend, building->maxHealth));
        }
    }
}

void touchUnits(World& world, const Unit& user, float radius, const AbilityRules& ability) {
    const Attacker attacker = attackerOf(user);
    forEachUnitIn(world, grownByBodies(world, Box::around(user.position, radius)), [&](Unit& unit) {
        if (!within(unit.position, user.position, radius + unit.radius)) return;
        if (unit.role != Role::Monster && !canHurt(world, attacker, unit)) {
            heal(world, unit, ability.heal * world.detailsOf(unit).maxHealth);
            if (ability.ward > 0) expose(world, unit, 1 - ability.ward, ability.seconds);
            return;
        }
        if (!canHurt(world, attacker, unit)) return;
        if (ability.mark > 0) expose(world, unit, 1 + ability.mark, ability.seconds);
        if (ability.knockBack > 0) hurt(world, unit, {.knockBack = ability.knockBack}, attacker, user.position);
    });
}

void raiseFriends(World& world, Player& healer, float radius, float share) {
    for (Player& other : world.players) {
        if (other.away || !within(other.motion.position, healer.motion.position, radius)) continue;
        if (other.abilities.pinned) setPinnedBy(world, other, {});
        if (!other.downUntil) continue;
        standUp(world, other, other.motion.position, other.abilities.maxHealth * share);
        ++healer.tally.revives;
        world.events.announcements.push_back(
            {Announcement::Topic::Revived, healer.name + " revived " + other.name, other.motion.position});
    }
}

} // namespace

void useAbility(World& world, Player& player) {
    const RoleId id = player.abilities.role.value_or(RoleId{});
    const PlayerRole& role = world.rules[id];
    const AbilityRules& ability = world.book.abilities[rowOf(id)];
    const Unit& user = *world.units.find(player.unit);
    const float radius = world.rules[role.abilityMark].radius;
    player.abilities.abilityReadyAt =
        world.now + ticksIn(role.abilityCooldown / (1 + player.perks[Perk::AbilityHaste]));
    launch(world, {.kind = role.abilityMark,
                   .position = user.position,
                   .direction = {1, 0},
                   .attacker = attackerOf(user),
                   .fuse = markTicks});
    touchUnits(world, user, radius, ability);
    helpBuildings(world, {user.position, radius}, ability);
    if (ability.heal > 0) raiseFriends(world, player, radius, ability.heal);
}

void stepDash(World& world, Player& player) {
    player.dashedAt = world.now;
    const Unit& unit = *world.units.find(player.unit);
    const float strength = world.detailsOf(unit).strength;
    const Harm harm{.damage = player.perks[Perk::DashDamage] * strength,
                    .knockBack = player.perks[Perk::DashDamage] > 0 ? trampleKnockBack : 0,
                    .splash = trampleRadius,
                    .burn = player.perks[Perk::DashBurn] * strength,
                    .burnSeconds = trailSeconds};
    if (harm.damage + harm.burn > 0 && player.motion.dashLeft % ticksBetweenTramples == ticksBetweenTramples - 1)
        splash(world, unit.position, harm, attackerOf(unit));
}

void stepAuras(World& world) {
    for (const Player& player : world.players) {
        // Players take turns, so that a thousand of them do not all fall on one tick.
        if (!player.perks.any() || (countOf(world.now) + rowOf(player.id)) % auraTicks != 0) continue;
        const Unit* unit = world.present(player.unit);
        if (unit == nullptr) continue;
        const Perks& perks = player.perks;
        if (perks[Perk::TowerHaste] + perks[Perk::Mending] > 0) {
            helpBuildings(
                world, {unit->position, auraRadius},
                {.seconds = auraSeconds, .mend = perks[Perk::Mending], .towerHaste = perks[Perk::TowerHaste]});
        }
        if (perks[Perk::Banner] > 0)
            touchUnits(world, *unit, auraRadius,
                       {.seconds = auraSeconds, .ward = std::min(perks[Perk::Banner], maxWard)});
    }
}

} // namespace stockade
