#pragma once

#include "server/ai/skills/boss.hpp"

namespace stockade {

/// The boss of the marsh, who feeds on light.
struct Hag {
    using Numbers = HagRules;

    BossMemory memory;
    StructureHandle torch; ///< That she is making for, or feeding on.
    int meals = 0;         ///< In this phase.

    [[nodiscard]] auto fields() const { return std::tie(memory, torch, meals); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
