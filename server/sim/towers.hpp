#pragma once

#include "server/sim/world.hpp"

namespace stockade {

/// Lets each tower that is ready shoot at the nearest monster that no rock hides.
void manTowers(World& world);

} // namespace stockade
