#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// Gathers wood, and runs from monsters.
struct Lumberjack {
    using Numbers = LumberjackRules;

    struct Scare {
        Vec2 position;
        Tick until{};

        [[nodiscard]] auto fields() const { return std::tie(position, until); }
    };
    struct Store {
        StructureHandle handle;
        Footprint footprint;

        [[nodiscard]] auto fields() const { return std::tie(handle); }
    };

    std::optional<Store> store; ///< Where it is taking its wood, which it believes to stand.
    Tick checkAt{};             ///< When it next chooses a store.
    Tick calmAt{};              ///< When its panic ends.
    std::optional<Vec2> refuge; ///< Where it runs to in a panic.
    int refugesTried = 0;
    std::array<Scare, 4> scares; ///< Where it has lately seen monsters; the newest first.

    [[nodiscard]] auto fields() const { return std::tie(store, checkAt, calmAt, refuge, refugesTried, scares); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
