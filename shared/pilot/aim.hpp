#pragma once

#include "shared/pilot/surroundings.hpp"

namespace stockade {

/// Whom to attack: the nearest foe that a blow or a shot can reach. A boss, or in versus a player, comes before a
/// monster that is not yet upon us.
[[nodiscard]] std::optional<Foe> chooseVictim(const Surroundings& around, const Weapon& strike, const Weapon& shoot);

/// Where a shot of that speed, loosed now, meets a target that holds its course.
[[nodiscard]] Vec2 interception(Vec2 from, float shotSpeed, Vec2 target, Vec2 velocity);

} // namespace stockade
