#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"
#include "server/ai/skills/ambush.hpp"

namespace stockade {

/// Hunts by sight, remembers where it last saw its prey, and flees to cover.
struct Stalker {
    using Numbers = StalkerRules;

    struct LastKnown {
        Vec2 position;
        float heading = 0;

        [[nodiscard]] auto fields() const { return std::tie(position, heading); }
    };

    UnitHandle prey;
    std::optional<LastKnown> lastSeen;
    std::optional<Tick> lookingSince; ///< When it arrived at the last known position.
    std::optional<Vec2> roamGoal;
    Tick roamUntil{};
    Tick coverAt{};        ///< When it may next search for cover.
    bool cornered = false; ///< It has neither cover nor room to run.
    Ambush ambush;

    [[nodiscard]] auto fields() const {
        return std::tie(prey, lastSeen, lookingSince, roamGoal, roamUntil, coverAt, cornered, ambush);
    }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
