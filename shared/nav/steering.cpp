#include "shared/nav/steering.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/tick.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

/// Degrees off the direct way that are tried, in order, with the side that it has turned to as positive.
constexpr std::array<float, 10> feelerAngles{0, 15, 30, -15, 45, -30, 60, -45, 75, 90};
constexpr float widestWalkingTurn = 45; ///< With more than this left to turn, it stands.

} // namespace

SteeringOutput steer(const Grid& grid, Body body, Vec2 position, float facing, Vec2 goal, SteeringLimits steering) {
    const float remaining = distance(position, goal);
    if (remaining < 0.01F) return {.facing = facing};
    const float feeler = std::min(steering.lookAhead, remaining);
    const auto clear = [&](float angle, float reach) {
        return walkable(grid, position, position + directionOf(angle) * reach, body);
    };

    const float direct = angleOf(goal - position);
    // It favours the side to which it has already turned, or it would dither before a flat wall. But a corner that it
    // only just clips is passed on the near side, whichever way it faces.
    const float side = turnBetween(direct, facing) >= 0 ? 1 : -1;
    std::optional<float> wanted;
    for (const float offset : feelerAngles) {
        if (!clear(direct + side * offset, feeler)) continue;
        wanted = direct + side * offset;
        break;
    }

    SteeringOutput steered{.facing = turnToward(facing, wanted.value_or(direct), steering.turnRate * tickSeconds),
                           .trapped = !wanted};
    if (!wanted) return steered;
    const float unturned = std::abs(turnBetween(steered.facing, *wanted));
    if (unturned > 0.01F) {
        // It walks through a turn only if that ends well short of the goal, and of any wall.
        const float arc = steering.speed * unturned / steering.turnRate;
        if (unturned > widestWalkingTurn || 2 * arc > remaining || !clear(steered.facing, arc)) return steered;
    }
    steered.velocity = directionOf(steered.facing) * std::min(steering.speed, remaining / tickSeconds);
    return steered;
}

} // namespace stockade
