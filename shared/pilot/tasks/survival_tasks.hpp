#pragma once

#include "shared/pilot/tasks/task.hpp"

namespace stockade {

/// A priority list: go home if hurt, or else revive, defend, run the errand, build, repair or chop. `centre` is the
/// town centre.
[[nodiscard]] PilotTask survivalTask(const Situation& situation, Footprint centre);

/// With people in the match, a pilot is ready when they all are, so it neither hurries the night nor holds it up.
/// With only pilots, it is ready when it has run out of work.
[[nodiscard]] bool readyForNight(const Scene& scene, const PilotTask& task);

} // namespace stockade
