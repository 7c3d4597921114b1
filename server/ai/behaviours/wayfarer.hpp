#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// A stranded villager, whom an errand is to bring in.
struct Wayfarer {
    using Numbers = WayfarerRules;

    static void think(const Numbers& rules, const Senses& senses, Intent& intent);
    static void explain(const Numbers& rules, DebugDraw& draw);
};

} // namespace stockade
