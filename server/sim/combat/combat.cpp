#include "server/sim/combat/combat.hpp"

#include "server/sim/cards/hit_perks.hpp"
#include "server/sim/combat/health.hpp"
#include "server/sim/movement/movement.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr float knockShare = 0.3F; ///< Of what is left of a knock-back, moved in each tick.
constexpr float fastestKnock = 12; ///< Pixels a tick.
constexpr float corrosion = 2;     ///< Times the damage that a corroded structure takes.
constexpr int burnTicks = 15;      ///< Between doses of burn damage. Doses show as hits, and are cheap to send.

void credit(World& world, Player& player, float dealt) {
    addToCount(player.tally.damage, player.uncountedDamage, dealt);
    Unit& unit = *world.units.find(player.unit);
    if (unit.present) heal(world, unit, dealt * player.perks[Perk::Leech]);
}

void listAsAffected(World& world, const Unit& unit) {
    if (!std::exchange(world.detailsOf(unit).effects.listed, true)) world.affected.push_back(unit.handle);
}

void wound(World& world, Unit& victim, float amount, const Attacker& attacker) {
    if (world.standing.phase == Phase::Over) return; // The summary shows the tallies as they ended.
    const StatusEffects& effects = world.detailsOf(victim).effects;
    amount *= effects.exposure.at(world.now) * effects.daze.at(world.now);
    const float dealt = std::min(amount, victim.health);
    victim.health = changedHealth(victim.health, world.detailsOf(victim).healthCarry, -amount, HUGE_VALF);
    Player* player = world.player(attacker.player);
    if (player != nullptr) credit(world, *player, dealt);
    if (victim.health > 0 || (victim.role == Role::Player && spendSecondLife(world, *world.player(victim.player))))
        return;
    if (player != nullptr) addToCount(player->tally.kills, 1);
    world.events.deaths.push_back({victim.handle, attacker});
    if (victim.role == Role::Player) {
        knockDown(world, *world.player(victim.player));
    } else {
        despawn(world, victim);
    }
}

void afflict(World& world, Unit& victim, const Harm& harm, const Attacker& attacker, Vec2 origin) {
    StatusEffects& effects = world.detailsOf(victim).effects;
    // Players are never knocked back, since a client could not predict it. Large bodies are too heavy to knock.
    if (!shoves(victim)) effects.knock += normalised(victim.position - origin) * harm.knockBack;
    if (harm.slow > 0 && !victim.isPlayer()) {
        victim.pace = std::min(victim.pace, 1 - harm.slow);
        effects.slowUntil = std::max(effects.slowUntil, world.now + ticksIn(harm.slowSeconds));
    }
    if (harm.burn > 0) {
        effects.burn = std::max(effects.burn, harm.burn);
        effects.burnUntil = std::max(effects.burnUntil, world.now + ticksIn(harm.burnSeconds));
        effects.burner = attacker;
    }
    listAsAffected(world, victim);
}

/// One tick of a unit's status effects. Gives whether they have all ended.
bool stepEffectsOf(World& world, Unit& unit) {
    StatusEffects& effects = world.detailsOf(unit).effects;
    const Vec2 knock = limited(effects.knock * knockShare, fastestKnock);
    if (knock != Vec2{}) displace(world.grid, unit, knock);
    effects.knock = lengthSquared(knock) > 0.01F ? effects.knock - knock : Vec2{};
    if (effects.burn > 0 && unit.present && countOf(world.now) % burnTicks == 0) {
        wound(world, unit, effects.burn * secondsIn(burnTicks), effects.burner);
    }
    // Fire may yet spread from a monster that has just died of it.
    if (!unit.present && unit.role == Role::Monster) return true;
    if (world.now >= effects.burnUntil || !unit.present) effects.burn = 0;
    if (world.now >= effects.slowUntil) unit.pace = 1;
    unit.setFlag(UnitFlag::Burning, effects.burn > 0);
    unit.setFlag(UnitFlag::Slowed, unit.pace < 1);
    unit.setFlag(UnitFlag::Marked, world.now < effects.exposure.until);
    effects.listed = unit.has(UnitFlag::Marked) || effects.burn > 0 || unit.pace < 1 || effects.knock != Vec2{};
    return !effects.listed;
}

} // namespace

Attacker attackerOf(const Unit& unit) { return {unit.position, unit.handle, unit.player, unit.role == Role::Monster}; }

bool canHurt(const World& world, const Attacker& attacker, const Unit& victim) {
    if (!victim.present || victim.state == State::Dive || victim.handle == attacker.unit) return false;
    if (attacker.monster) return victim.role != Role::Monster;
    if (victim.role == Role::Player) return world.standing.features.rivals && attacker.player != PlayerId::None;
    return victim.role != Role::Villager;
}

void hurt(World& world, Unit& victim, const Harm& harm, const Attacker& attacker, Vec2 origin) {
    if (!victim.present || victim.state == State::Dive) return;
    UnitDetails& details = world.detailsOf(victim);
    details.lastHit = world.now;
    details.lastAttacker = attacker;
    if (const Unit* striker = world.present(attacker.unit)) details.lastAttacker.position = striker->position;
    float amount = harm.damage;
    if (const Player* player = world.player(attacker.player); player != nullptr && player->perks.any() && amount > 0)
        amount = damageWithPerks(world, *player, victim, amount);
    if (const Player* player = world.player(victim.player); player != nullptr && player->perks.any())
        amount = sufferWithPerks(world, *player, attacker, amount);
    wound(world, victim, amount, attacker);
    if (victim.present && harm.knockBack + harm.slow + harm.burn > 0) afflict(world, victim, harm, attacker, origin);
}

void splash(World& world, Vec2 centre, const Harm& harm, const Attacker& attacker, Serial except) {
    if (harm.splash <= 0) return;
    forEachEnemyAbout(world, attacker, Box::around(centre, harm.splash), [&](Unit& unit) {
        if (unit.serial == except || !within(unit.position, centre, harm.splash + unit.radius)) return;
        if (hasLineOfSight(world.grid, centre, unit.position)) hurt(world, unit, harm, attacker, centre);
    });
}

void expose(World& world, Unit& unit, float factor, float seconds) {
    world.detailsOf(unit).effects.exposure.apply({factor, world.now + ticksIn(seconds)}, world.now);
    listAsAffected(world, unit);
}

void heal(World& world, Unit& unit, float amount) {
    UnitDetails& details = world.detailsOf(unit);
    if (amount > 0) unit.health = changedHealth(unit.health, details.healthCarry, amount, details.maxHealth);
}

void damage(World& world, Structure& structure, float amount) {
    if (world.now < structure.corrodedUntil) amount *= corrosion;
    amount *= structure.exposure.at(world.now);
    const float health = changedHealth(structure.health, structure.healthCarry, -amount, HUGE_VALF);
    if (health <= 0) {
        removeStructure(world, structure.handle);
    } else {
        world.structures.setHealth(structure, health);
    }
}

void stepStatusEffects(World& world) {
    for (const UnitHandle handle : std::exchange(world.affected, {})) {
        Unit* unit = world.units.find(handle);
        if (unit != nullptr && !stepEffectsOf(world, *unit)) world.affected.push_back(handle);
    }
}

} // namespace stockade
