#pragma once

#include "server/ai/lanes.hpp"

namespace stockade {

/// Wanders along the four axes, and shoots down them.
struct Scout {
    using Numbers = ScoutRules;

    LaneWatch watch;
    Vec2 course;
    Tick turnAt{};

    [[nodiscard]] auto fields() const { return std::tie(watch.loosesAt, course, turnAt); }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
