#pragma once

#include "server/ai/skills/lanes.hpp"

namespace stockade {

/// Wanders along the four axes, and shoots down them.
struct Scout {
    using Numbers = ScoutRules;

    LaneWatch watch;
    Vec2 course;
    Tick turnAt{};

    [[nodiscard]] auto fields() const { return std::tie(watch.firesAt, course, turnAt); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
