#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// Begins a phase now, with no player ready. The caller sets when it ends.
void enterPhase(World& world, Phase phase);

/// Announces the verdict, and begins the phase in which the summary is shown.
void endMatch(World& world, Outcome outcome, std::string verdict);

} // namespace stockade
