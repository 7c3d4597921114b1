#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// The horde. It remembers nothing, so a turn touches little more than its own row.
struct Swarmling {
    using Numbers = SwarmlingRules;

    static void think(const Numbers& rules, Turn& turn);
    static void explain(const Numbers& rules, Sketch& sketch);
};

} // namespace stockade
