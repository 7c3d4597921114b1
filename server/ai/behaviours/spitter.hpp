#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// Wakes when a player comes close, chases, and stops to spit.
struct Spitter {
    using Numbers = SpitterRules;

    UnitHandle prey;
    StructureHandle besieged;
    bool spitting = false; ///< It stands after a spit. State::Shoot cannot tell this, since raid() uses that too.

    [[nodiscard]] auto fields() const { return std::tie(prey, besieged, spitting); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
