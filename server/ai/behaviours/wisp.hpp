#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// Flies in a straight line at the nearest player.
struct Wisp {
    using Numbers = WispRules;

    UnitHandle prey;

    [[nodiscard]] auto fields() const { return std::tie(prey); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
