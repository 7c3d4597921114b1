#include "server/sim/combat.hpp"

#include "server/sim/health.hpp"
#include "server/sim/movement.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "shared/world/sight.hpp"

namespace stockade {
namespace {

constexpr float knockShare = 0.3F; ///< Of what is left of a knock-back, moved in each tick.
constexpr float fastestKnock = 12; ///< Pixels a tick.
constexpr int burnTicks = 15;      ///< Fire hurts in bites, so that it is seen and heard, and cheap to send.

void credit(Player& player, float dealt) {
    const float owed = player.uncountedDamage + dealt;
    addToCount(player.tally.damage, std::floor(owed));
    player.uncountedDamage = owed - std::floor(owed);
}

void wound(World& world, Unit& victim, float amount, const Attacker& attacker) {
    if (world.standing.phase == Phase::Over) return; // The summary shows the tallies as they ended.
    const float dealt = std::min(amount, victim.health);
    victim.health = changedHealth(victim.health, world.particularsOf(victim).healthCarry, -amount, HUGE_VALF);
    Player* player = world.player(attacker.player);
    if (player != nullptr) credit(*player, dealt);
    if (victim.health > 0) return;
    if (player != nullptr) addToCount(player->tally.kills, 1);
    world.news.deaths.push_back({victim.handle, attacker});
    if (victim.role == Role::Player) {
        strikeDown(world, *world.player(victim.player));
    } else {
        dismiss(world, victim);
    }
}

void afflict(World& world, Unit& victim, const Harm& harm, const Attacker& attacker, Vec2 origin) {
    Ailments& ailments = world.particularsOf(victim).ailments;
    // A player's movement is theirs alone, or they could not predict it. Large bodies are too heavy to knock.
    if (!shoves(victim)) ailments.knock += normalised(victim.position - origin) * harm.knockBack;
    if (harm.slow > 0 && !victim.isPlayer()) {
        victim.pace = std::min(victim.pace, 1 - harm.slow);
        ailments.slowUntil = std::max(ailments.slowUntil, world.now + ticksIn(harm.slowSeconds));
    }
    if (harm.burn > 0) {
        ailments.burn = std::max(ailments.burn, harm.burn);
        ailments.burnUntil = std::max(ailments.burnUntil, world.now + ticksIn(harm.burnSeconds));
        ailments.burner = attacker;
    }
    if (!ailments.listed) world.ailing.push_back(victim.handle);
    ailments.listed = true;
}

/// Gives whether the unit is well again.
bool tend(World& world, Unit& unit) {
    Ailments& ailments = world.particularsOf(unit).ailments;
    const Vec2 knock = limited(ailments.knock * knockShare, fastestKnock);
    if (knock != Vec2{}) displace(world.grid, unit, knock);
    ailments.knock = lengthSquared(knock) > 0.01F ? ailments.knock - knock : Vec2{};
    if (ailments.burn > 0 && unit.present && countOf(world.now) % burnTicks == 0) {
        wound(world, unit, ailments.burn * secondsIn(burnTicks), ailments.burner);
    }
    if (world.now >= ailments.burnUntil || !unit.present) ailments.burn = 0;
    if (world.now >= ailments.slowUntil) unit.pace = 1;
    unit.setMark(Mark::Burning, ailments.burn > 0);
    unit.setMark(Mark::Slowed, unit.pace < 1);
    ailments.listed = ailments.burn > 0 || unit.pace < 1 || ailments.knock != Vec2{};
    return !ailments.listed;
}

} // namespace

Attacker attackerOf(const Unit& unit) { return {unit.position, unit.handle, unit.player, unit.role == Role::Monster}; }

bool canHurt(const World& world, const Attacker& attacker, const Unit& victim) {
    if (!victim.present || victim.handle == attacker.unit) return false;
    if (attacker.monster) return victim.role != Role::Monster;
    if (victim.role == Role::Player) return world.standing.mode == Mode::Versus && attacker.player != PlayerId::None;
    return victim.role != Role::Villager;
}

void hurt(World& world, Unit& victim, const Harm& harm, const Attacker& attacker, Vec2 origin) {
    if (!victim.present) return;
    Particulars& particulars = world.particularsOf(victim);
    particulars.lastHit = world.now;
    particulars.lastAttacker = attacker;
    if (const Unit* striker = world.present(attacker.unit)) particulars.lastAttacker.position = striker->position;
    wound(world, victim, harm.damage, attacker);
    if (victim.present && harm.knockBack + harm.slow + harm.burn > 0) afflict(world, victim, harm, attacker, origin);
}

void splash(World& world, Vec2 centre, const Harm& harm, const Attacker& attacker, Serial except) {
    if (harm.splash <= 0) return;
    forEachUnitIn(world, Box::around(centre, harm.splash + world.widestBody), [&](Unit& unit) {
        if (unit.serial == except || !within(unit.position, centre, harm.splash + unit.radius)) return;
        if (canHurt(world, attacker, unit) && inSight(world.grid, centre, unit.position)) {
            hurt(world, unit, harm, attacker, centre);
        }
    });
}

void heal(World& world, Unit& unit, float amount) {
    Particulars& particulars = world.particularsOf(unit);
    if (amount > 0) unit.health = changedHealth(unit.health, particulars.healthCarry, amount, particulars.maxHealth);
}

void damage(World& world, Structure& structure, float amount) {
    const float health = changedHealth(structure.health, structure.healthCarry, -amount, HUGE_VALF);
    if (health <= 0) {
        raze(world, structure.handle);
    } else {
        world.structures.setHealth(structure, health);
    }
}

void tendAilments(World& world) {
    std::erase_if(world.ailing, [&](UnitHandle handle) {
        Unit* unit = world.units.find(handle);
        return unit == nullptr || tend(world, *unit);
    });
}

} // namespace stockade
