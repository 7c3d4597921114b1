#pragma once

#include "shared/pilot/perception.hpp"

namespace stockade {

/// The nearest foe that a blow or a shot can reach. A boss or a rival player is preferred to any monster that
/// is still beyond the reach of a blow.
[[nodiscard]] std::optional<Foe> chooseTarget(const Perception& perception, const Weapon& strike, const Weapon& shoot);

/// Target leading: where a shot fired now meets a target that keeps its velocity. If the shot is no faster than the
/// target, it returns the target's position.
[[nodiscard]] Vec2 interception(Vec2 from, float shotSpeed, Vec2 target, Vec2 velocity);

} // namespace stockade
