// Steering: seeking a point, with obstacle avoidance by feelers.
//
// The body always walks forward and turns at a bounded rate, as an animal does. It casts a feeler toward the goal, and
// then at widening angles, and turns to the first that is clear. It never overshoots the goal or circles it. Steering
// is local, so it can be trapped; it says so, and the caller then searches for a path.
#pragma once

#include "shared/world/map/collision.hpp"

namespace stockade {

struct SteeringLimits {
    float speed = 60;     ///< Pixels a second.
    float turnRate = 210; ///< Degrees a second.
    float lookAhead = 30; ///< Pixels.
};

struct SteeringOutput {
    float facing = 0;
    Vec2 velocity;        ///< Along the facing, in pixels a second; zero while it turns on the spot.
    bool trapped = false; ///< No feeler is clear, so the caller should search for a path.
};

/// One tick of steering toward `goal`.
[[nodiscard]] SteeringOutput steer(const Grid& grid, Body body, Vec2 position, float facing, Vec2 goal,
                                   SteeringLimits steering);

} // namespace stockade
