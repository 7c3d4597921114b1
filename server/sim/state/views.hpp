#pragma once

#include "server/sim/state/world.hpp"

// The world as players are shown it.
namespace stockade {

/// Appends to `seen`.
void collectSightingsIn(const World& world, Box area, std::vector<UnitSighting>& seen);

[[nodiscard]] OwnCharacter characterOf(const World& world, const Player& player);
[[nodiscard]] std::vector<RosterEntry> rosterOf(const World& world);
[[nodiscard]] Density densityOf(const World& world);

} // namespace stockade
