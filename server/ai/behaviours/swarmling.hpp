#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// The horde. It remembers nothing, so thinking reads little more than its own Unit.
struct Swarmling {
    using Numbers = SwarmlingRules;

    static void think(const Numbers& rules, const Senses& senses, Intent& intent);
    static void explain(const Numbers& rules, DebugDraw& draw);
};

} // namespace stockade
