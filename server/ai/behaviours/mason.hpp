#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"
#include "server/ai/skills/villager.hpp"

namespace stockade {

/// Repairs what is damaged, and runs from monsters.
struct Mason {
    using Numbers = MasonRules;

    StructureHandle job;
    Fear fear;

    [[nodiscard]] auto fields() const { return std::tie(job, fear); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
