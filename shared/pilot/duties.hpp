#pragma once

#include "shared/pilot/chore.hpp"

namespace stockade {

/// In survival: revive, defend, repair, build or chop, whichever presses most.
[[nodiscard]] Chore survivalChore(const Situation& situation, Footprint centre);

/// Beside people a pilot is ready when they all are, so it neither hurries the night nor holds it up. Among pilots
/// it is ready when it has run out of work.
[[nodiscard]] bool readyForNight(const Scene& scene, const Chore& chore);

} // namespace stockade
