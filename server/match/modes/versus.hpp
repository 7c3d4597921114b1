#pragma once

#include "server/sim/state/world.hpp"

// What versus adds to a hunt: a point for each rival downed and an upgrade for that rival, a score limit and a time
// limit.
namespace stockade {

/// For a new match and for a resumed one.
void beginVersus(World& world);
void stepVersus(World& world, std::uint64_t seed);

} // namespace stockade
