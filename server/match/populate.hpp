#pragma once

#include "server/match/match.hpp"

// From a map, and from --spawn, to things in the world.
namespace stockade {

/// Only the places: player spawns and lairs.
void markPlaces(World& world, const Level& level);

/// The structures and then the creatures. Adds to `warnings` whatever had to be moved or left out.
void populate(World& world, const Level& level, std::vector<std::string>& warnings);

/// Spreads creatures at random over free ground. Throws BadInput for a kind or a count that cannot be.
void scatter(World& world, const ExtraSpawn& extra);

} // namespace stockade
