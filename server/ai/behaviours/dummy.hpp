#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// A stand-in player that never moves, and may shoot at a steady beat.
struct Dummy {
    using Numbers = DummyRules;

    static void think(const Numbers& rules, Turn& turn);
    static void explain(const Numbers& rules, Sketch& sketch);
};

} // namespace stockade
