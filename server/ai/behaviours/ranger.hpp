#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// Hunts along the grid, shoots as the scout does, and dodges arrows.
struct Ranger {
    using Numbers = RangerRules;

    UnitHandle prey;
    Tile course;                ///< The last step that it took.
    std::optional<Tile> stepTo; ///< The tile whose middle it is walking to.
    Tick dodgeReadyAt{};

    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
