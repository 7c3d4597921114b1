#include "server/sim/combat/weapons.hpp"

#include "server/sim/cards/hit_perks.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"
#include "shared/world/map/line_of_sight.hpp"

namespace stockade {
namespace {

struct Victim {
    float distance = 0;
    Unit* unit = nullptr;
};

/// The enemies within the reach and the arc of a blow, nearest first.
std::vector<Victim> underBlow(World& world, const Unit& striker, const Weapon& weapon, int targets, float rewindTicks) {
    std::vector<Victim> victims;
    const Attacker attacker = attackerOf(striker);
    const float farthest = weapon.reach + rewindSlack(world, rewindTicks);
    forEachEnemyAbout(world, attacker, Box::around(striker.position, farthest), [&](Unit& unit) {
        const Vec2 seen = world.history.positionOf(unit, rewindTicks);
        // A large body is measured to near its edge, since no sword would reach its middle.
        const float away = distance(seen, striker.position) - std::max(unit.radius - smallRadius, 0.0F);
        if (away > weapon.reach) return;
        const Vec2 ahead = striker.position + directionOf(striker.facing) * weapon.reach;
        const bool inArc = std::abs(turnBetween(striker.facing, angleOf(seen - striker.position))) <= weapon.arc / 2 ||
                           within(seen, nearestOnSegment(striker.position, ahead, seen), unit.radius);
        if (inArc && hasLineOfSight(world.grid, striker.position, seen)) victims.push_back({away, &unit});
    });
    std::stable_sort(victims.begin(), victims.end(), [](Victim a, Victim b) { return a.distance < b.distance; });
    victims.resize(std::min(victims.size(), static_cast<std::size_t>(targets)));
    return victims;
}

} // namespace

void wield(World& world, Unit& unit, const Weapon& weapon, float rewindTicks) {
    unit.countAttack();
    unit.setFlag(UnitFlag::Shooting, weapon.hand == Hand::Shoot);
    Harm harm = harmOf(weapon, world.detailsOf(unit).strength);
    int targets = weapon.targets;
    if (const Player* player = world.player(unit.player)) {
        harm = withPerks(harm, weapon.hand, player->perks);
        targets += player->abilities.extraTargets;
    }
    const Attacker attacker = attackerOf(unit);
    if (weapon.hand == Hand::Strike) {
        for (const Victim victim : underBlow(world, unit, weapon, targets, rewindTicks)) {
            hurt(world, *victim.unit, harm, attacker, unit.position);
            splash(world, victim.unit->position, harm, attacker, victim.unit->serial);
        }
        return;
    }
    for (int shot = 0; shot < weapon.shots; ++shot) {
        launch(world, {.kind = weapon.projectile,
                       .position = unit.position,
                       .direction = directionOf(shotAngle(weapon, unit.facing, shot)),
                       .range = weapon.reach,
                       .harm = harm,
                       .attacker = attacker,
                       .targets = targets,
                       .mover = shotMoverAt(world.grid, world.standing.features, unit.position),
                       .rewindTicks = rewindTicks});
    }
}

} // namespace stockade
