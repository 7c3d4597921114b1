#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// Lets each tower that is ready shoot at a monster that no rock hides. By night a tower sees only part of its range,
/// unless the monster is in the light or marked, or gives itself away by burning or shooting.
void stepTowers(World& world);

/// Lets each trap that is ready harm the monsters that are on it, which wears it down.
void stepTraps(World& world);

} // namespace stockade
