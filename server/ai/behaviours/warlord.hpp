#pragma once

#include "server/ai/skills/boss.hpp"

namespace stockade {

/// The boss of the pass. Each phase begins with a roar for minions, and adds an attack or quickens them all:
///
///     phase   first coming      second coming
///     1       slam              slam, boulders
///     2       + charge          + quake
///     3       quicker           + charge, quicker
struct Warlord {
    using Numbers = WarlordRules;

    BossMemory memory;
    Vec2 chargeTo; ///< The offset of the charge that it is winding up; zero for any other attack.

    [[nodiscard]] auto fields() const { return std::tie(memory, chargeTo); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
