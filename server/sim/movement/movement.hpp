#pragma once

#include "server/sim/state/world.hpp"
#include "server/sim/worker_pool.hpp"

namespace stockade {

/// Moves every creature by its heading and speed, as far as the crowd and the walls allow.
void moveCreatures(World& world, WorkerPool& workers, const SideJobs& alongside);

/// Moves one creature, sliding it along walls unless it flies.
void displace(const Grid& grid, Unit& unit, Vec2 move);

} // namespace stockade
