#include "shared/nav/steering.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/tick.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float feelerSpacing = 15; ///< Degrees between the ways that are tried.
constexpr int feelersThisSide = 6;
constexpr int feelersOtherSide = 3;
constexpr float widestWalkingTurn = 45; ///< With more than this left to turn, it stands.

} // namespace

Steered steer(const Grid& grid, Body body, Vec2 position, float facing, Vec2 goal, Steering steering) {
    const float remaining = distance(position, goal);
    if (remaining < 0.01F) return {.facing = facing};
    const float feeler = std::min(steering.lookAhead, remaining);
    const auto clear = [&](float angle, float reach) {
        return walkable(grid, position, position + directionOf(angle) * reach, body);
    };

    const float direct = angleOf(goal - position);
    const auto clearSwing = [&](float side, int feelers) -> std::optional<float> {
        for (int swing = 1; swing <= feelers; ++swing) {
            const float angle = direct + side * static_cast<float>(swing) * feelerSpacing;
            if (clear(angle, feeler)) return angle;
        }
        return std::nullopt;
    };
    // It keeps to the side to which it has already turned, or it would dither before a flat wall.
    const float side = turnBetween(direct, facing) >= 0 ? 1 : -1;
    std::optional<float> wanted = clear(direct, feeler) ? direct : clearSwing(side, feelersThisSide);
    if (!wanted) wanted = clearSwing(-side, feelersOtherSide);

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
