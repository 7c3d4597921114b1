#pragma once

#include "server/sim/state/world.hpp"

// The picks that players make at dawn.
namespace stockade {

/// Makes the character's abilities those of its upgrades. What it gains in most health it gains in health too.
void equip(World& world, Player& player);

/// Lays out the offers for the player's next pick, if one is due. They follow from the seed, the seat and the picks
/// so far, so resuming a save deals the same again.
void deal(const World& world, Player& player, std::uint64_t seed);

/// False, and nothing is changed, unless the upgrade is on offer.
bool pick(World& world, Player& player, UpgradeId upgrade, std::uint64_t seed);

/// Makes every pick that is due, as a computer player would.
void pickForThem(World& world, Player& player, std::uint64_t seed);

} // namespace stockade
