#pragma once

#include "server/match/saved_match.hpp"
#include "server/sim/state/world.hpp"

namespace stockade {

[[nodiscard]] SavedMatch saveOf(const World& world);
[[nodiscard]] SavedPlayer saveOf(const World& world, const Player& player);

/// Puts a saved player in their seat, which must be free. A human starts away.
Player& restorePlayer(World& world, const SavedPlayer& saved);

/// Fills an empty world. Adds to `warnings` whatever the rules no longer have a kind or the map a place for.
void restore(World& world, const SavedMatch& saved, std::vector<std::string>& warnings);

} // namespace stockade
