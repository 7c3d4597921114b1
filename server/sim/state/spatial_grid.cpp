#include "server/sim/state/spatial_grid.hpp"

namespace stockade {

void SpatialGrid::renumber() {
    for (std::uint32_t row = 0; row < unsorted_.size(); ++row) entries_[row].row = row;
}

void SpatialGrid::resize(std::size_t count) {
    // Each cell costs a little every tick, occupied or not.
    const auto maxCells = static_cast<float>(4096 + 32 * count);
    float cell = minCell_;
    while (bounds_.max.x * bounds_.max.y > maxCells * cell * cell) cell *= 2;
    perPixel_ = 1 / cell;
    columns_ = static_cast<int>(bounds_.max.x / cell) + 1;
    rows_ = static_cast<int>(bounds_.max.y / cell) + 1;
    starts_.resize(static_cast<std::size_t>(columns_ * rows_) + 1);
    starts_.back() = static_cast<std::uint32_t>(count);
    entries_.resize(count + overread);
    unsorted_.resize(count);
    cells_.resize(count);
}

void SpatialGrid::sortBand(std::size_t band, std::size_t bands) {
    const std::size_t first = (starts_.size() - 1) * band / bands;
    const std::size_t last = (starts_.size() - 1) * (band + 1) / bands;
    std::uint32_t* const starts = starts_.data();
    std::fill(starts + first, starts + last, 0);
    std::uint32_t before = 0;
    for (const std::uint32_t cell : cells_) {
        before += cell < first ? 1 : 0;
        if (cell >= first && cell < last) ++starts[cell];
    }
    // Each count becomes its cell's end, and filling the cell from the back makes that its start.
    for (std::size_t cell = first; cell < last; ++cell) starts[cell] = before += starts[cell];
    for (std::size_t n = cells_.size(); n-- > 0;) {
        if (cells_[n] >= first && cells_[n] < last) entries_[--starts[cells_[n]]] = unsorted_[n];
    }
}

} // namespace stockade
