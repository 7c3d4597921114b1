#pragma once

#include "server/ai/perception.hpp"
#include "server/ai/turn.hpp"
#include "shared/nav/steering.hpp"

// Getting somewhere: straight if the way is open, and else by a searched path that is renewed when it goes stale.
namespace stockade {

struct Gait {
    float speed = 0;
    std::optional<SteeringLimits> steering; ///< With it the unit turns at a bounded rate; without, at once.
    bool breaches = false;            ///< It plans through walls, and Journey::breach names the first.
    std::span<const Circle> avoid;
};

enum class Progress : std::uint8_t { Going, Arrived, Blocked };

/// Call it on every turn of the walk. The destination may move. On arrival, or when blocked, the unit stands.
Progress travel(Turn& turn, const Destination& to, const Gait& gait);

/// Walks the journey that the unit has, whatever its errand was. Blocked if that failed, or the way has closed.
Progress followJourney(Turn& turn, const Gait& gait);

/// Travels until it touches the target, and then confronts it. Blocked too if the target has gone.
Progress closeIn(Turn& turn, const Target& target, const Gait& gait);

/// For a goal that cannot be reached: as near as the ground allows in a straight line.
void strainToward(Turn& turn, Vec2 point, const Gait& gait);

/// The body fits there, and could walk there.
[[nodiscard]] bool canReach(const Turn& turn, Vec2 point);

} // namespace stockade
