#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// Call it on each tick of a day that lasts so many. It sends the horde's scouts from tonight's lairs: the first soon
/// after dawn, and the last so that it reaches the village about dusk.
void sendScouts(World& world, int dayTicks);

} // namespace stockade
