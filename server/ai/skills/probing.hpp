// Probing the village: the horde's eyes.
//
// A scout marches until a building is well within its sight, circles the village at that distance while it notes the
// towers, and then runs to the nearest lair to report. It runs early if it is hit, or a player comes near. What it
// notes is kept by sim/horde/learning.hpp, and is lost if it dies.

#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// The part of a scout's memory that probes.
struct Probe {
    std::optional<Tick> circlingSince;
    std::optional<Vec2> goal; ///< The next point of its circuit, or the lair that it runs to.
    float turn = 0;           ///< 1 to circle clockwise, and -1 the other way.

    [[nodiscard]] auto fields() const { return std::tie(circlingSince, goal, turn); }
    void think(const ScoutRules& rules, const Senses& senses, Intent& intent);
    void explain(const ScoutRules& rules, DebugDraw& draw) const;
};

} // namespace stockade
