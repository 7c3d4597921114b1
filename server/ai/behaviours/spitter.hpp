#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// Wakes when a player comes close, chases, and stops to spit.
struct Spitter {
    using Numbers = SpitterRules;

    UnitHandle prey;
    bool spitting = false; ///< Its own shot, as against shooting at the village in a wave.

    [[nodiscard]] auto fields() const { return std::tie(prey, spitting); }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
