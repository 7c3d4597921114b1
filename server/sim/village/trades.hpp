#pragma once

#include "server/sim/state/world.hpp"

// Villagers' trades. Players say how many they want in each, and the village retrains people until it is so. A trade
// that loses someone is made up from the first, which the houses refill.
namespace stockade {

inline constexpr int maxWantedInTrade = 99;

/// Lists the rules' trades in the standing, with nobody wanted in any.
void openTrades(World& world);
/// False, and nothing is changed, unless it is one of the trades after the first.
bool setWanted(World& world, KindId trade, int wanted);
/// Asks for the workers that a new quarry or guard post needs.
void staffNewBuilding(World& world, KindId building);

/// Puts another in a villager's place, with the same name and share of health.
void retrain(World& world, Unit& villager, KindId trade);

/// Counts who works at what, retrains one villager if any trade is over or short, and gives each guard a post.
void staffTrades(World& world);

} // namespace stockade
