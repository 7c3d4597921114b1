#include "shared/nav/steering.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/tick.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float feelerSpacing = 15; ///< Degrees between the ways that are tried.
constexpr int feelersEachSide = 6;
constexpr float widestWalkingTurn = 45; ///< With more than this left to turn, it stands.

} // namespace

Steered steer(const Grid& grid, Body body, Vec2 position, float facing, Vec2 goal, Steering steering) {
    const float remaining = distance(position, goal);
    if (remaining < 0.01F) return {.facing = facing};
    const float feeler = std::min(steering.lookAhead, remaining);
    const auto clear = [&](float angle, float reach) {
        return walkable(grid, position, position + directionOf(angle) * reach, body);
    };

    // It tries first the side to which it has already turned, so that it does not dither before a wall.
    const float direct = angleOf(goal - position);
    const float side = turnBetween(direct, facing) >= 0 ? 1 : -1;
    std::optional<float> wanted;
    if (clear(direct, feeler)) wanted = direct;
    for (int tried = 2; tried < 2 * feelersEachSide + 2 && !wanted; ++tried) {
        const int swing = tried % 2 == 0 ? tried / 2 : -tried / 2;
        const float angle = direct + side * static_cast<float>(swing) * feelerSpacing;
        if (clear(angle, feeler)) wanted = angle;
    }

    Steered steered{.facing = turnToward(facing, wanted.value_or(direct), steering.turnRate * tickSeconds),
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
