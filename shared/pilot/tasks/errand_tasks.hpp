#pragma once

#include "shared/pilot/tasks/task.hpp"

namespace stockade {

/// The way home, for a pilot that has the relic or leads the stranded.
[[nodiscard]] std::optional<PilotTask> bringErrandHome(const Situation& situation, Footprint centre);

/// Goes to today's errand and works at it, if this pilot leads the team and there is time before dusk.
[[nodiscard]] std::optional<PilotTask> runErrand(const Situation& situation, Footprint centre);

} // namespace stockade
