#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// Lets each tower that is ready shoot at the nearest monster that no rock hides.
void stepTowers(World& world);

} // namespace stockade
