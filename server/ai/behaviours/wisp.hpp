#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// Flies in a straight line at the nearest player.
struct Wisp {
    using Numbers = WispRules;

    UnitHandle prey;

    [[nodiscard]] auto fields() const { return std::tie(prey); }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
