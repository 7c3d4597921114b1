#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

// A lane is a strip that runs north, south, east or west from a creature. Scouts and rangers watch and shoot along
// them.
namespace stockade {

inline constexpr std::array<Vec2, 4> axes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The axis nearest to a direction.
[[nodiscard]] Vec2 axisAlong(Vec2 direction);

/// The axis of the lane that holds a point, if one does. `offset` is the point less the creature's position.
[[nodiscard]] std::optional<Vec2> laneOf(Vec2 offset, float reach, float halfWidth);

/// The part of a behaviour's memory that aims and shoots along lanes.
struct LaneWatch {
    std::optional<Tick> firesAt; ///< Once it has taken aim it shoots, even if the player has left the lane by then.

    /// Faces and shoots the nearest player who is in a lane with no wall between. False if it has nothing to do.
    bool shoot(const Senses& senses, Intent& intent, const LaneRules& rules);
};

/// Draws the four lanes, each as far as the first wall.
void drawLanes(DebugDraw& draw, float reach, float halfWidth, DebugDraw::Colour colour);

} // namespace stockade
