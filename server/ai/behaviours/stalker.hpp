#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// Sees, remembers, flees.
struct Stalker {
    using Numbers = StalkerRules;

    struct Glimpse {
        Vec2 position;
        float heading = 0;

        [[nodiscard]] auto fields() const { return std::tie(position, heading); }
    };

    UnitHandle prey;
    std::optional<Glimpse> lastSeen;
    std::optional<Tick> lookingSince; ///< At the last known position.
    std::optional<Vec2> roamGoal;
    Tick roamUntil{};
    Tick coverAt{}; ///< When it may next search for some.
    bool cornered = false;

    [[nodiscard]] auto fields() const {
        return std::tie(prey, lastSeen, lookingSince, roamGoal, roamUntil, coverAt, cornered);
    }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
