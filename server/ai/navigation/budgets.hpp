// How much pathfinding one tick may do, in tiles looked at. A budget counts work and not time, so that a match plays
// the same on every machine. Those that grow with the horde let larger maps be covered in about the same time.
#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// For all creatures' paths together.
[[nodiscard]] inline int pathBudget(const World& world) { return 6000 + world.creatures / 3; }

/// For each flow field, and for all distance fields together.
[[nodiscard]] inline int fieldBudget(const World& world) { return 3000 + world.creatures / 3; }

/// For all lumberjacks' searches for trees together.
inline constexpr int treeBudget = 4000;

/// What a request costs besides its search, so that a tick serves a bounded number of them.
inline constexpr int workPerRequest = 20;

} // namespace stockade
