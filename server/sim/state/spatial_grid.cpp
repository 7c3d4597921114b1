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
    extents_.resize(Batch::countFor(count));
}

void SpatialGrid::sortBand(std::size_t band, std::size_t bands) {
    const std::size_t first = (starts_.size() - 1) * band / bands;
    const std::size_t last = (starts_.size() - 1) * (band + 1) / bands;
    std::uint32_t* const starts = starts_.data();
    std::fill(starts + first, starts + last, 0);
    // Entries mostly come in the order of the last sort, so most batches lie in one band, and the others skip them.
    const auto touches = [&](std::size_t batch) {
        return extents_[batch].greatest >= first && extents_[batch].least < last;
    };
    std::uint32_t before = 0;
    for (std::size_t number = 0; number < extents_.size(); ++number) {
        const Batch batch = Batch::of(number, cells_.size());
        if (extents_[number].greatest < first) before += static_cast<std::uint32_t>(batch.end - batch.begin);
        if (!touches(number)) continue;
        for (const std::uint32_t cell : std::span(cells_).subspan(batch.begin, batch.end - batch.begin)) {
            before += cell < first ? 1 : 0;
            if (cell >= first && cell < last) ++starts[cell];
        }
    }
    // Each count becomes its cell's end, and filling the cell from the back makes that its start.
    for (std::size_t cell = first; cell < last; ++cell) starts[cell] = before += starts[cell];
    for (std::size_t number = extents_.size(); number-- > 0;) {
        if (!touches(number)) continue;
        const Batch batch = Batch::of(number, cells_.size());
        for (std::size_t n = batch.end; n-- > batch.begin;) {
            if (cells_[n] >= first && cells_[n] < last) entries_[--starts[cells_[n]]] = unsorted_[n];
        }
    }
}

} // namespace stockade
