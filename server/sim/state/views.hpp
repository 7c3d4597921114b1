#pragma once

#include "server/sim/state/world.hpp"

#include <functional>

// The world as players are shown it.
namespace stockade {

/// These append to `seen`.
void collectSightings(const World& world, const std::function<bool(Vec2)>& wanted, std::vector<UnitSighting>& seen);
void collectSightingsIn(const World& world, Box area, std::vector<UnitSighting>& seen);

[[nodiscard]] OwnCharacter characterOf(const World& world, const Player& player);
[[nodiscard]] std::vector<RosterEntry> rosterOf(const World& world);
[[nodiscard]] Density densityOf(const World& world);

} // namespace stockade
