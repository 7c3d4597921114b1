#pragma once

#include "server/ai/skills/lanes.hpp"

namespace stockade {

/// Hunts along the grid, shoots as the scout does, and dodges arrows.
struct Ranger {
    using Numbers = RangerRules;

    LaneWatch watch;
    UnitHandle prey;
    UnitHandle ward;            ///< The brute that it escorts.
    Tile course;                ///< The last step that it took.
    std::optional<Tile> stepTo; ///< The tile whose middle it is walking to.
    Tick arrowGoneAt{};
    Tick dodgeReadyAt{};
    bool detouring = false; ///< It is following a path of its own, round a wall that the horde would break.

    [[nodiscard]] auto fields() const {
        return std::tie(watch.firesAt, prey, ward, course, stepTo, arrowGoneAt, dodgeReadyAt, detouring);
    }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
    /// For the overlay: the corners of the route that it will take down the distance field.
    [[nodiscard]] std::vector<Vec2> route(const Numbers& rules, const DistanceField& field, const Unit& self) const;
};

} // namespace stockade
