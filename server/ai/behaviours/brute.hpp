#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// Breaks into the village and razes it.
struct Brute {
    using Numbers = BruteRules;

    Target target;
    Vec2 noticedAt;          ///< Where the target was when it was chosen.
    StructureHandle barrier; ///< The wall, gate or building that it must break first.
    std::optional<Vec2> wanderGoal;

    [[nodiscard]] auto fields() const { return std::tie(target, noticedAt, barrier, wanderGoal); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
