// Evasion, by context steering.
//
// A pilot scores twelve directions, and standing still, by the danger at the spot that each leads to, less its progress
// along the direction that it prefers, and takes the best. Danger comes from foes that are too near, from the paths of
// shots, from the marks of blows that are about to land, and from guards' cones.
#pragma once

#include "shared/pilot/perception.hpp"

namespace stockade {

struct EvasionGoal {
    Vec2 preferred;      ///< The direction that it would take with no danger about; zero to stay.
    float spacing = 0;   ///< It backs away from foes that are nearer than this.
    bool sneaks = false; ///< It keeps out of guards' cones.
};

struct EvasiveStep {
    Vec2 direction;
    bool dash = false;
};

/// The best step, or nothing if the preferred direction is safe.
[[nodiscard]] std::optional<EvasiveStep> evade(const Scene& scene, const Perception& perception, EvasionGoal goal);

} // namespace stockade
