#pragma once

#include "shared/world/map/grid.hpp"

namespace stockade {

/// The peer for hordes: microseconds for each agent and tick that DetourCrowd takes to move so many swarmling-sized
/// agents, scattered over the grid, toward the nearest goal. It only separates them, and is handed their paths first.
[[nodiscard]] double detourCrowdMicroseconds(const Grid& grid, int agents, std::span<const Vec2> goals, int ticks);

} // namespace stockade
