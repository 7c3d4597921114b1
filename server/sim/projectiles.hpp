#pragma once

#include "server/sim/world.hpp"

namespace stockade {

void launch(World& world, Projectile projectile);

/// One tick of flight, and of burning fuses.
void flyProjectiles(World& world);

} // namespace stockade
