#pragma once

#include "shared/world/collision.hpp"

namespace stockade {

struct Steering {
    float speed = 60;     ///< Pixels a second.
    float turnRate = 210; ///< Degrees a second.
    float lookAhead = 30; ///< Pixels.
};

struct Steered {
    float facing = 0;
    Vec2 velocity;        ///< Along the facing, in pixels a second; zero while it turns on the spot.
    bool trapped = false; ///< No way that gains on the goal is clear: time for a searched path.
};

/// One tick of walking toward a point as an animal would: always forward, turning at a bounded rate, and bending
/// round what its feeler touches. It never overshoots the goal or circles it.
[[nodiscard]] Steered steer(const Grid& grid, Body body, Vec2 position, float facing, Vec2 goal, Steering steering);

} // namespace stockade
