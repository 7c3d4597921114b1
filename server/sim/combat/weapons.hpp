#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// Strikes or shoots with a weapon, the way the unit faces, at the world as it was `rewindTicks` ago.
void wield(World& world, Unit& unit, const Weapon& weapon, float rewindTicks = 0);

} // namespace stockade
