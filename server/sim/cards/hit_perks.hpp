// The perks that act when a player hits, kills or is hit.
#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// A weapon's harm, with what the player's cards add to it.
[[nodiscard]] Harm withPerks(Harm harm, Hand hand, const Perks& perks);

/// The damage of a player's hit on a victim, given how both stand.
[[nodiscard]] float damageWithPerks(const World& world, const Player& player, const Unit& victim, float damage);

/// The damage of a hit on a player. Thorns are paid back here.
[[nodiscard]] float sufferWithPerks(World& world, const Player& player, const Attacker& attacker, float damage);

/// Keeps a player on their feet after a blow that would down them, if they have a second life left tonight.
[[nodiscard]] bool spendSecondLife(World& world, Player& player);

/// Call it after the fighting of each tick. Those whom a burst kills burst in their turn.
void stepKillPerks(World& world);

} // namespace stockade
