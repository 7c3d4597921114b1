#pragma once

#include "server/ai/skills/lanes.hpp"
#include "server/ai/skills/probing.hpp"

namespace stockade {

/// Wanders along the four axes, and shoots down them; or spies on the village.
struct Scout {
    using Numbers = ScoutRules;

    LaneWatch watch;
    Vec2 course;
    Tick turnAt{};
    Probe probe;

    [[nodiscard]] auto fields() const { return std::tie(watch.firesAt, course, turnAt, probe); }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
