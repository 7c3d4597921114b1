#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// A stand-in player that never moves, and may shoot at a steady beat.
struct Dummy {
    using Numbers = DummyRules;

    static void think(const Numbers& rules, const Senses& senses, Intent& intent);
    static void explain(const Numbers& rules, DebugDraw& draw);
};

} // namespace stockade
