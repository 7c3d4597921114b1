#pragma once

#include "server/ai/skills/boss.hpp"

namespace stockade {

/// The boss of the forest, which draws on living trees.
struct Elder {
    using Numbers = ElderRules;

    BossMemory memory;
    int treesDrained = 0;          ///< Since it last put down roots.
    StructureHandle tree;          ///< The one that it is draining.
    std::optional<Tick> drainedAt; ///< When that one falls. Nothing between one tree and the next.

    [[nodiscard]] auto fields() const { return std::tie(memory, treesDrained, tree, drainedAt); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
