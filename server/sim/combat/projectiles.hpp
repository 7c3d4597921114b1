#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

void launch(World& world, Projectile projectile);

/// One tick of flight, and of burning fuses.
void stepProjectiles(World& world);

} // namespace stockade
