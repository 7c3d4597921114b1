// The search for units that have come into a client's view.
//
// Of the hundreds of units in a view, only a few are new to each snapshot, and asking of each whether the client has it
// is slow. But most move only a short stride from one capture to the next. A unit that has done so since the client's
// last snapshot, and is well inside the area of that snapshot, was inside it then. That test needs nothing of the
// client's but a rectangle, so it is made on 64 units at once, and leaves only those at the edge, the fast and the new.
#pragma once

#include "server/replicate/snapshots/quantised_rect.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>
#include <optional>

namespace stockade {

/// A uniform grid of the units that clients can see. Only the cells about their areas are touched, so its cost does not
/// grow with the map. Filling it is reset(), add() for each unit, and sort().
class UnitCells {
public:
    static constexpr std::uint32_t uncovered = UINT32_MAX;
    /// The most that a steady unit moves along each axis, in steps. At 30 captures a second it is 360 pixels a second.
    static constexpr int stride = 24;

    /// The units that were in an area, some captures ago.
    struct Known {
        std::optional<QuantisedRect> area;
        std::uint32_t capturesAgo = 0;
    };

    explicit UnitCells(const Grid& grid);

    void reset(std::span<const QuantisedRect> areas);
    /// The cell of a point in or near those areas, or else `uncovered`.
    [[nodiscard]] std::uint32_t cellOf(std::uint32_t x, std::uint32_t y) const {
        const Stretch& stretch = wanted_[rowAt(y)];
        const std::uint32_t column = columnAt(x);
        return column >= stretch.west && column < stretch.pastEast ? cellAt(column, rowAt(y)) : uncovered;
    }
    /// The last three are as in QuantisedUnit.
    void add(std::uint32_t cell, std::uint32_t index, std::int16_t x, std::int16_t y, std::uint8_t steadyFor) {
        unsorted_.emplace_back() = {cell, index, x, y, steadyFor};
        ++starts_[cell];
    }
    void sort();

    /// Appends the indices of the units in the area that are not known, and of a few that are. The area must lie within
    /// those that were filled.
    void listNewIn(QuantisedRect area, Known known, std::vector<std::uint32_t>& indices) const;

private:
    static constexpr unsigned cellShift = 8; ///< A cell is 256 steps wide, which is 128 px.

    struct Entry {
        std::uint32_t cell = 0;
        std::uint32_t index = 0;
        std::int16_t x = 0;
        std::int16_t y = 0;
        std::uint8_t steadyFor = 0;
    };

    /// The columns of one row that are covered.
    struct Stretch {
        std::uint32_t west = UINT32_MAX;
        std::uint32_t pastEast = 0;
    };

    [[nodiscard]] std::uint32_t columnAt(std::uint32_t x) const { return std::min(x >> cellShift, columns_ - 1); }
    [[nodiscard]] std::uint32_t rowAt(std::uint32_t y) const { return std::min(y >> cellShift, rows_ - 1); }
    /// Each row has a spare cell at its end, whose start is the end of the last.
    [[nodiscard]] std::uint32_t cellAt(std::uint32_t column, std::uint32_t row) const {
        return row * (columns_ + 1) + column;
    }

    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<Stretch> wanted_; ///< By row.
    std::vector<std::uint32_t>
        starts_; ///< Where each covered cell begins in the arrays below. Until sort(), its count.
    std::vector<Entry> unsorted_;

    // The entries, in the order of their cells. There is room to read 64 from any of them.
    std::vector<std::uint32_t> indices_;
    std::vector<std::int16_t> xs_;
    std::vector<std::int16_t> ys_;
    std::vector<std::int16_t> steadyFor_;
};

} // namespace stockade
