#pragma once

#include "server/sim/state/unit.hpp"

namespace stockade {

/// A creature changes its target only for one whose distance is under this share of the present one's.
inline constexpr float clearlyNearer = 0.6F;

/// Target selection with hysteresis, so that a creature does not dither between two. It returns `current`, unless
/// `nearest` is clearly nearer. Either may be null.
[[nodiscard]] inline const Unit* stickyTarget(const Unit& self, const Unit* current, const Unit* nearest) {
    if (current == nullptr || nearest == nullptr) return current != nullptr ? current : nearest;
    const float range = clearlyNearer * distance(self.position, current->position);
    return within(self.position, nearest->position, range) ? nearest : current;
}

/// The handle to remember for a unit that may be null.
[[nodiscard]] inline UnitHandle handleOf(const Unit* unit) { return unit != nullptr ? unit->handle : UnitHandle{}; }

} // namespace stockade
