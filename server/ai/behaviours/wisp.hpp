#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// Flies in a straight line at the nearest player; or puts out torches, and takes villagers.
struct Wisp {
    using Numbers = WispRules;

    UnitHandle prey;
    Target mischief; ///< The torch or the villager that it is after.
    Tick dousedAt{};
    Vec2 seizedAt; ///< Where it took hold of the villager whom it carries.

    [[nodiscard]] auto fields() const { return std::tie(prey, mischief, dousedAt, seizedAt); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
