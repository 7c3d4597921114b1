// The quantised world.
//
// Snapshots carry whole numbers, and many clients see the same units. So each unit that anybody can see is quantised
// once for all of them, and filed in a grid of cells, from which a client's interest area picks its own. Between two
// captures the world is const and keeps nothing for any one client, so any number of threads may read it.
#pragma once

#include "server/replicate/snapshots/quantised_rect.hpp"
#include "shared/protocol/snapshots/unit_changes.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>
#include <utility>

namespace stockade {

class Match;

/// A unit as snapshots carry it. Aligned so that reading one touches a single cache line.
struct alignas(32) QuantisedUnit {
    std::int16_t x = 0; ///< As in PoseLanes.
    std::int16_t y = 0;
    std::int16_t facing = 0;
    std::int16_t dangerous = 0; ///< 1 for a player, a shot that is no friend's, or a monster that winds up or charges.
    std::uint32_t status = 0;
    std::uint32_t changedAt = 0; ///< Every snapshot of this tick or a later one shows it as it is now.
    std::uint32_t lastSeen = 0;  ///< The number of the last capture that included it.
    UnitIdentity identity;
};

/// A unit in its cell. It repeats the unit's position, so that searching an area reads nothing but the cells.
struct CellEntry {
    std::uint32_t index = 0;
    std::int16_t x = 0;
    std::int16_t y = 0;
};

class QuantisedWorld {
public:
    explicit QuantisedWorld(const Grid& grid);

    /// Replaces the world with the units in or near the areas, taken from a match or from a list.
    void capture(const Match& match, std::span<const QuantisedRect> areas);
    void capture(Tick now, std::span<const UnitSighting> units, std::span<const QuantisedRect> areas);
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

    /// Visits the entries of the cells that an area touches, a row at a time: all that are in it, and a few that are
    /// not. The area must lie within those of the last capture.
    template <class Visit>
    void forEachRowAbout(QuantisedRect area, Visit visit) const {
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

    /// The columns of one row that the capture covers.
    struct Stretch {
        std::uint32_t west = UINT32_MAX;
        std::uint32_t pastEast = 0;
    };

    void beginCapture(Tick now, std::span<const QuantisedRect> areas);
    void quantise(std::span<const UnitSighting> units);
    void sortIntoCells();

    [[nodiscard]] std::uint32_t columnAt(std::uint32_t x) const { return std::min(x >> cellShift, columns_ - 1); }
    [[nodiscard]] std::uint32_t rowAt(std::uint32_t y) const { return std::min(y >> cellShift, rows_ - 1); }
    /// Each row has a spare cell at its end, whose start is the end of the last.
    [[nodiscard]] std::uint32_t cellAt(std::uint32_t column, std::uint32_t row) const {
        return row * (columns_ + 1) + column;
    }

    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<Stretch> wanted_;       ///< By row.
    std::vector<std::uint32_t> starts_; ///< Where each wanted cell begins in entries_.
    std::vector<CellEntry> entries_;
    std::vector<QuantisedUnit> units_;  ///< By UnitSighting::index.
    std::vector<Departure> departures_; ///< By index: the last unit with that index to leave the match.
    std::uint32_t captures_ = 0;
    bool rivals_ = false;
    Tick now_{};
    std::uint32_t firstOfTick_ = 1; ///< While a match is paused, one tick has many captures.

    // Kept between captures only to reuse their memory.
    std::vector<UnitSighting> sightings_;
    std::vector<std::pair<std::uint32_t, CellEntry>> unsorted_; ///< Each with its cell.
};

} // namespace stockade
