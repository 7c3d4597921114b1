#include "server/replicate/snapshots/unit_cells.hpp"

#include "shared/math/hot_loops.hpp"
#include "shared/math/lanes.hpp"

#include <ranges>

namespace stockade {
namespace {

std::optional<QuantisedRect> coreOf(const UnitCells::Known& known, QuantisedRect area) {
    // Poses have only 16 bits, so an area that is far from the known one could be taken for it.
    const bool usable = known.area && known.area->contains(area.x + area.width / 2, area.y + area.height / 2) &&
                        known.capturesAgo <= UINT8_MAX;
    return usable ? known.area->shrunk(known.capturesAgo * UnitCells::stride) : std::nullopt;
}

} // namespace

UnitCells::UnitCells(const Grid& grid)
    : columns_((stepsOf(grid.bounds().max.x) >> cellShift) + 1), rows_((stepsOf(grid.bounds().max.y) >> cellShift) + 1),
      wanted_(rows_), starts_(cellAt(0, rows_)) {}

void UnitCells::reset(std::span<const QuantisedRect> areas) {
    unsorted_.clear();
    wanted_.assign(rows_, {});
    for (const QuantisedRect area : areas) {
        for (std::uint32_t row = rowAt(area.y); row <= rowAt(area.y + area.height); ++row) {
            wanted_[row].west = std::min(wanted_[row].west, columnAt(area.x));
            wanted_[row].pastEast = std::max(wanted_[row].pastEast, columnAt(area.x + area.width) + 1);
        }
    }
    for (std::uint32_t row = 0; row < rows_; ++row) {
        for (std::uint32_t column = wanted_[row].west; column <= wanted_[row].pastEast; ++column)
            starts_[cellAt(column, row)] = 0;
    }
}

// A counting sort. Each count becomes its cell's end, and filling the cell from the back makes that its start.
void UnitCells::sort() {
    std::uint32_t end = 0;
    for (std::uint32_t row = 0; row < rows_; ++row) {
        for (std::uint32_t column = wanted_[row].west; column <= wanted_[row].pastEast; ++column)
            starts_[cellAt(column, row)] = end += starts_[cellAt(column, row)];
    }
    indices_.resize(unsorted_.size());
    for (std::vector<std::int16_t>* const field : {&xs_, &ys_, &steadyFor_})
        field->resize(unsorted_.size() + laneCount);
    for (const Entry& entry : std::views::reverse(unsorted_)) {
        const std::uint32_t at = --starts_[entry.cell];
        indices_[at] = entry.index;
        xs_[at] = entry.x;
        ys_[at] = entry.y;
        steadyFor_[at] = entry.steadyFor;
    }
}

STOCKADE_HOT_LOOPS void UnitCells::listNewIn(QuantisedRect area, Known known,
                                             std::vector<std::uint32_t>& indices) const {
    if (unsorted_.empty()) return;
    // A steady unit in here was in the known area. If there is no such place, no unit counts as steady for long enough.
    const std::optional<QuantisedRect> core = coreOf(known, area);
    const QuantisedRect wellInside = core.value_or(QuantisedRect{});
    const std::int16_t longEnough = core ? low16(known.capturesAgo) : std::int16_t{INT16_MAX};

    const std::uint32_t west = columnAt(area.x);
    const std::uint32_t east = columnAt(area.x + area.width);
    for (std::uint32_t row = rowAt(area.y), last = rowAt(area.y + area.height); row <= last; ++row) {
        STOCKADE_HOT_ASSERT(wanted_[row].west <= west && east < wanted_[row].pastEast);
        const std::size_t end = starts_[cellAt(east + 1, row)];
        for (std::size_t first = starts_[cellAt(west, row)]; first < end; first += laneCount) {
            const LaneMask found = lanesWhere([&](std::size_t lane) {
                const std::int16_t x = xs_[first + lane];
                const std::int16_t y = ys_[first + lane];
                const bool wasInside = both(wellInside.containsPose(x, y), steadyFor_[first + lane] >= longEnough);
                return both(area.containsPose(x, y), !wasInside);
            });
            forEachLane(found & firstLanes(end - first),
                        [&](std::size_t lane) { indices.push_back(indices_[first + lane]); });
        }
    }
}

} // namespace stockade
