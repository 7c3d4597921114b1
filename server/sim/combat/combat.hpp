#pragma once

#include "server/sim/state/world.hpp"

// What hits do. Where they come from is in weapons.hpp and projectiles.hpp.
namespace stockade {

[[nodiscard]] Attacker attackerOf(const Unit& unit);

/// Monsters hurt everyone else. The village's side hurts monsters and dummies, and in versus other players.
/// Nothing hurts what is under water.
[[nodiscard]] bool canHurt(const World& world, const Attacker& attacker, const Unit& victim);

/// Visits each unit that the attacker can hurt, and whose body may touch the area.
template <class Visit>
void forEachEnemyAbout(World& world, const Attacker& attacker, Box area, Visit visit) {
    const bool hurtsPlayers = attacker.monster || world.standing.features.rivals;
    const auto visitEnemy = [&](Unit& unit) {
        if (canHurt(world, attacker, unit)) visit(unit);
    };
    forEachUnitIn(world, grownByBodies(world, area), visitEnemy, hurtsPlayers ? Among::All : Among::NotPlayers);
}

/// Applies all of a harm but its splash. Knock-back is away from `origin`.
void hurt(World& world, Unit& victim, const Harm& harm, const Attacker& attacker, Vec2 origin);

/// Hurts every enemy that the splash touches and no wall shields, except one that the same hit has hurt already.
void splash(World& world, Vec2 centre, const Harm& harm, const Attacker& attacker, Serial except = Serial::None);

/// Multiplies the damage that a unit takes, for a while.
void expose(World& world, Unit& unit, float factor, float seconds);
/// Up to its full health.
void heal(World& world, Unit& unit, float amount);

/// Doubled if it is corroded. The reference is no good afterwards if the structure fell.
void damage(World& world, Structure& structure, float amount);

/// One tick of burning, slowing, being marked and being knocked back.
void stepStatusEffects(World& world);

} // namespace stockade
