#include "server/replicate/snapshots/unit_cells.hpp"

#include <ranges>

namespace stockade {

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
    entries_.resize(unsorted_.size());
    for (const auto& [cell, entry] : std::views::reverse(unsorted_)) entries_[--starts_[cell]] = entry;
}

} // namespace stockade
