#pragma once

#include "server/ai/lanes.hpp"

namespace stockade {

/// Hunts along the grid, shoots as the scout does, and dodges arrows.
struct Ranger {
    using Numbers = RangerRules;

    LaneWatch watch;
    UnitHandle prey;
    Tile course;                ///< The last step that it took.
    std::optional<Tile> stepTo; ///< The tile whose middle it is walking to.
    Tick arrowGoneAt{};
    Tick dodgeReadyAt{};
    bool detouring = false; ///< By a search of its own, round a wall that the horde would break.

    [[nodiscard]] auto fields() const {
        return std::tie(watch.loosesAt, prey, course, stepTo, arrowGoneAt, dodgeReadyAt, detouring);
    }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
    /// For the overlay: the way that it will take by the search that it shares.
    [[nodiscard]] std::vector<Vec2> route(const Numbers& rules, const DistanceField& field, const Unit& self) const;
};

} // namespace stockade
