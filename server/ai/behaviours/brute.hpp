#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// Razes the village.
struct Brute {
    using Numbers = BruteRules;

    Target target;
    Vec2 noticedAt;          ///< Where the target was when it was chosen.
    StructureHandle barrier; ///< The wall, gate or building that it must break first.
    std::optional<Vec2> strayGoal;

    [[nodiscard]] auto fields() const { return std::tie(target, noticedAt, barrier, strayGoal); }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
