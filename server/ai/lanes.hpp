#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

// Watching and shooting north, south, east and west.
namespace stockade {

inline constexpr std::array<Vec2, 4> axes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The axis nearest to a direction.
[[nodiscard]] Vec2 axisAlong(Vec2 direction);

/// The axis of the lane that holds a point at that offset, if one does.
[[nodiscard]] std::optional<Vec2> laneOf(Vec2 offset, float reach, float halfWidth);

struct LaneWatch {
    std::optional<Tick> loosesAt; ///< Once it has taken aim it shoots, even if the player has left the lane by then.

    /// Faces and shoots the nearest player who is in a lane with no wall between. False if it has nothing to do.
    bool shoot(Turn& turn, const LaneRules& rules);
};

/// All four, each as far as the first wall.
void sketchLanes(Sketch& sketch, float reach, float halfWidth, Sketch::Colour colour);

} // namespace stockade
