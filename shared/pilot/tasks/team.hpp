#pragma once

#include "shared/pilot/tasks/task.hpp"

// Pilots share out their work by what each can see of the others, with no need to talk.
namespace stockade {

/// Someone else, who is playing and is not a computer player.
[[nodiscard]] bool isPerson(const Scene& scene, const RosterEntry& entry);
[[nodiscard]] bool besidePeople(const Scene& scene);

/// Whether this pilot makes the team's choices: errands, trades and the bell. Beside people, none does.
[[nodiscard]] bool leadsTeam(const Scene& scene);

/// How many other pilots are nearer to a place.
[[nodiscard]] int pilotsNearer(const Situation& situation, Vec2 place);

} // namespace stockade
