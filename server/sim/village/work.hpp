#pragma once

#include "server/sim/state/world.hpp"

// What a player does by holding `use`.
namespace stockade {

/// One tick of reviving a friend, or else repairing, hewing or chopping: whichever is within reach. Only reviving
/// leaves a hand free to fight with.
void work(World& world, Player& player);

/// Stops whatever the player was working at.
void stopWorking(World& world, Player& player);

/// Takes back progress from each revival that nobody is working at.
void decayRevivals(World& world);

} // namespace stockade
