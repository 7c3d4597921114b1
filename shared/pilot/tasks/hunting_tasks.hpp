#pragma once

#include "shared/pilot/tasks/task.hpp"

#include <functional>

namespace stockade {

[[nodiscard]] PilotTask fightWith(const Foe& foe);

/// Goes for the foe, in view or known only from the minimap, whose position costs least. `costOf` returns nothing for
/// foes that are to be left alone.
[[nodiscard]] std::optional<PilotTask> seekFoe(const Situation& situation,
                                               const std::function<std::optional<float>(Vec2)>& costOf);

/// Where there is no village: a rival player if the match has any, and otherwise the nearest monster.
[[nodiscard]] std::optional<PilotTask> huntingTask(const Situation& situation);

} // namespace stockade
