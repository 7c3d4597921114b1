// The quantised world.
//
// Snapshots carry whole numbers, and many clients see the same units. So each unit that anybody can see is quantised
// once for all of them, and filed in a grid of cells, from which a client's interest area picks its own. Between two
// captures the world is const and keeps nothing for any one client, so any number of threads may read it.
#pragma once

#include "server/replicate/snapshots/quantised_rect.hpp"
#include "shared/math/prefetch.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>

namespace stockade {

class Match;

/// Aligned so that reading one touches a single cache line.
struct alignas(32) QuantisedUnit {
    UnitState state;
    std::uint32_t lastSeen = 0;    ///< The number of the last capture that included the unit.
    std::uint32_t lastChanged = 0; ///< The number of the last capture in which its state differed from the one before.
};

class QuantisedWorld {
public:
    explicit QuantisedWorld(const Grid& grid);

    /// Replaces the world with the units in or near the areas, taken from a match or from a list.
    void capture(const Match& match, std::span<const QuantisedRect> areas);
    void capture(std::span<const UnitSighting> units, std::span<const QuantisedRect> areas);
    /// Call it for every tick's departures, whether or not that tick is captured.
    void noteDepartures(std::span<const Departure> departures);

    /// Counts from 1.
    [[nodiscard]] std::uint32_t captureNumber() const { return captures_; }
    /// One more than the highest UnitSighting::index that any capture has included.
    [[nodiscard]] std::size_t indexCount() const { return units_.size(); }
    [[nodiscard]] const QuantisedUnit& operator[](std::uint32_t index) const {
        STOCKADE_HOT_ASSERT(index < units_.size());
        return units_[index];
    }
    /// For a unit that a client no longer sees: whether it died, ended or only left the view.
    [[nodiscard]] Fate fateOf(std::uint32_t index, std::uint32_t serial) const;

    /// Visits the index of each unit in an area, which must lie within those of the last capture.
    /// It passes over those for which `wanted(index)` is false.
    template <class Wanted, class Visit>
    void forEachUnitIn(QuantisedRect area, Wanted wanted, Visit visit) const {
        forEachCellIn(area, [&](std::uint32_t cell) { prefetchAll<CellEntry>(cells_[cell].entries); });
        forEachCellIn(area, [&](std::uint32_t cell) {
            STOCKADE_HOT_ASSERT(cells_[cell].lastWanted == captures_);
            for (const CellEntry entry : cells_[cell].entries) {
                if (both(area.contains(entry.x, entry.y), wanted(entry.index))) visit(entry.index);
            }
        });
    }

private:
    static constexpr unsigned cellShift = 8; ///< A cell is 256 steps wide, which is 128 px.

    /// It repeats the unit's position, so that searching a cell reads nothing but the cell.
    struct CellEntry {
        std::uint32_t index = 0;
        std::uint32_t x = 0;
        std::uint32_t y = 0;
    };
    struct Cell {
        std::uint32_t lastWanted = 0; ///< The number of the last capture whose areas touched the cell.
        std::vector<CellEntry> entries;
    };

    void beginCapture(std::span<const QuantisedRect> areas);
    void collectSightings(const Match& match, std::span<const QuantisedRect> areas);
    void quantise(std::span<const UnitSighting> units);

    [[nodiscard]] std::uint32_t columnAt(std::uint32_t x) const { return std::min(x >> cellShift, columns_ - 1); }
    [[nodiscard]] std::uint32_t rowAt(std::uint32_t y) const { return std::min(y >> cellShift, rows_ - 1); }
    [[nodiscard]] std::uint32_t cellAt(std::uint32_t x, std::uint32_t y) const {
        return rowAt(y) * columns_ + columnAt(x);
    }

    template <class Visit>
    void forEachCellIn(QuantisedRect area, Visit visit) const {
        const std::uint32_t lastColumn = columnAt(area.x + area.width);
        const std::uint32_t lastRow = rowAt(area.y + area.height);
        for (std::uint32_t row = rowAt(area.y); row <= lastRow; ++row) {
            for (std::uint32_t column = columnAt(area.x); column <= lastColumn; ++column)
                visit(row * columns_ + column);
        }
    }

    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<Cell> cells_;
    std::vector<QuantisedUnit> units_;    ///< By UnitSighting::index.
    std::vector<Departure> departures_;   ///< By index: the last unit with that index to leave the match.
    std::vector<UnitSighting> sightings_; ///< Kept between captures only to reuse its memory.
    std::uint32_t captures_ = 0;
};

} // namespace stockade
