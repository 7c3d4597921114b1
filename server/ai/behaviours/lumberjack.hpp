#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"
#include "server/ai/skills/villager.hpp"

namespace stockade {

/// Gathers wood, and runs from monsters.
struct Lumberjack {
    using Numbers = LumberjackRules;

    struct Store {
        StructureHandle handle;
        Footprint footprint;

        [[nodiscard]] auto fields() const { return std::tie(handle); }
    };

    std::optional<Store> store; ///< Where it is taking its wood, which it believes to stand.
    Tick checkAt{};             ///< When it next chooses a store.
    Fear fear;

    [[nodiscard]] auto fields() const { return std::tie(store, checkAt, fear); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
