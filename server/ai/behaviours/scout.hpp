#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// Wanders along the four axes, and shoots down them.
struct Scout {
    using Numbers = ScoutRules;

    Vec2 course;
    Tick turnAt{};

    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
