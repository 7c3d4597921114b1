#include "shared/pilot/movement/evasion.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/map/collision.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr int stepDirections = 12;
constexpr float lookAheadSeconds = 0.2F; ///< Seconds of walking after which a step is judged.
constexpr float shotWarning = 0.7F;      ///< Seconds of a shot's flight that are worth dodging.
constexpr float hazardMargin = 8;
constexpr float gazeMargin = 20; ///< Degrees.

// The weights of dangers. A full step in the preferred direction is worth 1.
constexpr float crowdingWeight = 5;
constexpr float hazardWeight = 6;
constexpr float gazeWeight = 8;
/// A dash is saved for when it takes away this much more danger than a step does.
constexpr float dashWorth = 3;

float dangerAt(Vec2 spot, const Perception& perception, EvasionGoal goal) {
    float danger = 0;
    for (const Foe& foe : perception.foes()) {
        if (!foe.visible) continue;
        const float gap = distance(spot, foe.position + foe.velocity * lookAheadSeconds) - foe.extraRadius;
        danger += crowdingWeight * std::max(1 - gap / goal.spacing, 0.0F);
    }
    for (const Hazard& hazard : perception.hazards()) {
        const Vec2 closest = nearestOnSegment(hazard.position, hazard.position + hazard.velocity * shotWarning, spot);
        const float depth = 1 - distance(spot, closest) / (hazard.radius + hazardMargin);
        if (depth > 0) danger += hazardWeight * (0.5F + depth);
    }
    if (!goal.sneaks) return danger;
    for (const Gaze& gaze : perception.gazes()) {
        const float offAxis = std::abs(turnBetween(gaze.facing, angleOf(spot - gaze.eye)));
        const float depth = 1 - offAxis / (gaze.cone / 2 + gazeMargin);
        // There is no creeping past one that sees all round.
        if (depth > 0 && gaze.cone < 360 && within(spot, gaze.eye, gaze.range + tileSize))
            danger += gazeWeight * (0.25F + depth);
    }
    return danger;
}

struct Option {
    Vec2 direction;
    float cost = 0;
};

/// The best of standing still and of going `stride` in each direction that is open.
Option bestStep(const Scene& scene, const Perception& perception, EvasionGoal goal, float stride) {
    const Vec2 here = scene.own->motion.position;
    const Body body{scene.rules[scene.rules.player.kind].radius, Mover::Friend};
    const float ahead = angleOf(goal.preferred);
    Option best{{}, dangerAt(here, perception, goal)};
    for (int turn = 0; turn < stepDirections; ++turn) {
        const Vec2 direction = directionOf(ahead + static_cast<float>(turn) * 360 / stepDirections);
        const Vec2 spot = slide(scene.grid, here, direction * stride, body);
        const float cost = dangerAt(spot, perception, goal) - dot(spot - here, goal.preferred) / stride;
        if (cost < best.cost) best = {direction, cost};
    }
    return best;
}

} // namespace

std::optional<EvasiveStep> evade(const Scene& scene, const Perception& perception, EvasionGoal goal) {
    const OwnCharacter& own = *scene.own;
    // Footwork is at the usual pace, or a quick character would overshoot between two looks.
    const float pace = std::min(scene.rules[scene.rules.player.kind].speed / own.abilities.speed, 1.0F);
    const float stride = own.abilities.speed * pace * lookAheadSeconds;
    if (dangerAt(own.motion.position + goal.preferred * stride, perception, goal) == 0) return std::nullopt;

    const Option step = bestStep(scene, perception, goal, stride);
    if (own.motion.dashWait == 0 && step.cost > dashWorth) {
        const PlayerRules& player = scene.rules.player;
        const Option dash = bestStep(scene, perception, goal, player.dashSpeed * player.dashSeconds);
        if (dash.cost + dashWorth < step.cost) return EvasiveStep{dash.direction, true};
    }
    return EvasiveStep{step.direction * pace};
}

} // namespace stockade
