#pragma once

#include "server/replicate/snapshots/quantised_rect.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>
#include <utility>

namespace stockade {

/// A unit in its cell. It repeats the unit's position, so that searching an area reads nothing but the cells.
struct CellEntry {
    static constexpr std::uint32_t maxAge = 255;

    std::uint32_t age : 8 = 0; ///< In captures, since the unit's first.
    std::uint32_t index : 24 = 0;
    std::int16_t x = 0;
    std::int16_t y = 0;
};

/// A uniform grid of the units that clients can see. Only the cells about their areas are touched, so its cost does not
/// grow with the map. Filling it is reset(), add() for each unit, and sort().
class UnitCells {
public:
    explicit UnitCells(const Grid& grid);

    void reset(std::span<const QuantisedRect> areas);
    /// Whether a point is in or near those areas. No other may be added.
    [[nodiscard]] bool covers(std::uint32_t x, std::uint32_t y) const {
        const Stretch stretch = wanted_[rowAt(y)];
        return columnAt(x) >= stretch.west && columnAt(x) < stretch.pastEast;
    }
    void add(std::uint32_t index, std::uint32_t age, std::uint32_t x, std::uint32_t y) {
        STOCKADE_HOT_ASSERT(index < 1U << 24U);
        const std::uint32_t cell = cellAt(columnAt(x), rowAt(y));
        unsorted_.emplace_back(cell, CellEntry{std::min(age, CellEntry::maxAge) & 0xFFU, index & 0xFF'FFFFU,
                                               static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)});
        ++starts_[cell];
    }
    void sort();

    /// Visits the entries of the cells that an area touches, a row at a time: all that are in it, and a few that are
    /// not. The area must lie within those that were filled.
    template <class Visit>
    void forEachRowAbout(QuantisedRect area, Visit visit) const {
        if (entries_.empty()) return;
        const std::uint32_t west = columnAt(area.x);
        const std::uint32_t east = columnAt(area.x + area.width);
        for (std::uint32_t row = rowAt(area.y), last = rowAt(area.y + area.height); row <= last; ++row) {
            STOCKADE_HOT_ASSERT(wanted_[row].west <= west && east < wanted_[row].pastEast);
            visit(std::span(entries_.data() + starts_[cellAt(west, row)],
                            entries_.data() + starts_[cellAt(east + 1, row)]));
        }
    }

private:
    static constexpr unsigned cellShift = 8; ///< A cell is 256 steps wide, which is 128 px.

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
    std::vector<Stretch> wanted_;       ///< By row.
    std::vector<std::uint32_t> starts_; ///< Where each covered cell begins in entries_. Until sort(), its count.
    std::vector<CellEntry> entries_;
    std::vector<std::pair<std::uint32_t, CellEntry>> unsorted_; ///< Each with its cell.
};

} // namespace stockade
