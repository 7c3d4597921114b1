#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// Works and panics.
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
    Tick checkAt{};
    Tick calmAt{};
    std::optional<Vec2> refuge;
    int refugesTried = 0;
    std::array<Scare, 4> scares; ///< Where it has lately seen monsters; the newest first.

    [[nodiscard]] auto fields() const { return std::tie(store, checkAt, calmAt, refuge, refugesTried, scares); }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
