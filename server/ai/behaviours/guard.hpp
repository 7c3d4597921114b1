#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// A villager who holds a post with a bow.
struct Guard {
    using Numbers = GuardRules;

    UnitHandle target;
    Vec2 targetWas; ///< Where it stood at the last thought, from which the guard leads it.

    [[nodiscard]] auto fields() const { return std::tie(target, targetWas); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
