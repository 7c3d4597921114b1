#pragma once

#include "server/ai/skills/boss.hpp"

namespace stockade {

/// The boss of the river, which travels by water. Its way there is in the Mind's path.
struct Serpent {
    using Numbers = SerpentRules;

    BossMemory memory;
    UnitHandle prey;      ///< The player who has goaded it into a chase.
    Tick diveAt{};        ///< When it may next dive for a short cut.
    bool fleeing = false; ///< It has just lost a third of its health, and would dive to anywhere.

    [[nodiscard]] auto fields() const { return std::tie(memory, prey, diveAt, fleeing); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
