#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"
#include "server/ai/skills/villager.hpp"

namespace stockade {

/// Hews stone, and runs from monsters.
struct Quarrier {
    using Numbers = QuarrierRules;

    StructureHandle quarry;
    Fear fear;

    [[nodiscard]] auto fields() const { return std::tie(quarry, fear); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
