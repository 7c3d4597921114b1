#include "server/sim/near_index.hpp"

#include <numeric>

namespace stockade {

void NearIndex::renumber() {
    for (std::uint32_t row = 0; row < entries_.size(); ++row) entries_[row].row = row;
}

void NearIndex::clear(std::size_t count) {
    // Each cell costs a little every tick, occupied or not.
    const auto mostCells = static_cast<float>(4096 + 32 * count);
    float cell = leastCell_;
    while (bounds_.max.x * bounds_.max.y > mostCells * cell * cell) cell *= 2;
    perPixel_ = 1 / cell;
    columns_ = static_cast<int>(bounds_.max.x / cell) + 1;
    rows_ = static_cast<int>(bounds_.max.y / cell) + 1;
    starts_.assign(static_cast<std::size_t>(columns_ * rows_) + 2, 0);
    entries_.resize(count);
    cells_.resize(count);
}

// Counts are kept two places on, so that after the sum and the placing each cell's place holds its start.
void NearIndex::sumCounts() { std::partial_sum(starts_.begin(), starts_.end(), starts_.begin()); }

} // namespace stockade
