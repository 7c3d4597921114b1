#pragma once

#include "server/sim/state/world.hpp"

// The picks that players make at dawn.
namespace stockade {

/// Makes the character's abilities those of its kit and its upgrades. What it gains in most health it gains in health
/// too.
void equip(World& world, Player& player);

/// Lays out the offers for the player's next pick, if one is due. They follow from the seed, the seat and the picks
/// so far, so resuming a save deals the same again.
void dealOffers(const World& world, Player& player);

/// False, and nothing is changed, unless the upgrade is on offer.
bool pickUpgrade(World& world, Player& player, UpgradeId upgrade);

/// Makes every pick that is due, as a computer player would.
void autoPickUpgrades(World& world, Player& player);

} // namespace stockade
