#pragma once

#include "server/sim/state/world.hpp"

// Monsters that take hold of people: a stalker pins a player, and a wisp carries a villager off.
namespace stockade {

/// The player can neither move nor attack, until they struggle free or anyone hits the stalker.
void pin(World& world, const Unit& stalker, Player& player);

/// Takes the villager out of the world. They come back if the wisp leaves it in any way but by carryOff().
void seize(World& world, Unit& wisp, Unit& villager);
/// The wisp leaves, and its captive is lost.
void carryOff(World& world, Unit& wisp);

/// One tick of struggling, and the freeing of those whose captors have let go or are gone.
void stepSeizures(World& world);

} // namespace stockade
