#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// From now, with nobody ready yet. The caller says when it ends.
void enterPhase(World& world, Phase phase);

/// Begins the summary.
void endMatch(World& world, Outcome outcome, std::string verdict);

} // namespace stockade
