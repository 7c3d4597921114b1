// A uniform spatial grid, the broad phase of every "who is near?".
//
// Testing all pairs of 100,000 creatures is out of the question, and they all move on every tick, so a tree would be
// rebuilt as often. Instead each tick sorts them into square cells by a counting sort, in linear time. The entries of a
// row of cells then lie side by side in memory, and a query reads a few short runs.
//
// The entries are copies, which hold still until the next rebuild. Their order depends only on the input, never on the
// number of threads.
#pragma once

#include "server/sim/worker_pool.hpp"
#include "shared/math/vec2.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace stockade {

class SpatialGrid {
public:
    struct Entry {
        Vec2 position;
        float radius = 0;      ///< For crowd separation; not above 0 for what takes no part in it.
        std::uint32_t row = 0; ///< Where the thing is in its own table.
    };

    /// Padding after the last entry, so that vector code can read four at a time past the end of any run.
    static constexpr std::size_t overread = 4;

    /// Cells are `minCell` pixels wide, or wider where a map would have too many for so few things.
    SpatialGrid(Box bounds, float minCell) : bounds_(bounds), minCell_(minCell) { resize(0); }

    /// `entryAt(n)` gives each of `count` entries. Within a cell they keep that order.
    template <class EntryAt>
    void rebuild(std::size_t count, EntryAt entryAt) {
        if (count == 0 && unsorted_.empty()) return;
        resize(count);
        for (std::size_t batch = 0; batch < extents_.size(); ++batch) stage(Batch::of(batch, count), entryAt);
        sortBand(0, 1);
    }

    /// The same result, from several threads.
    template <class EntryAt>
    void rebuild(std::size_t count, EntryAt entryAt, WorkerPool& workers) {
        if (Batch::countFor(count) <= 1) return rebuild(count, entryAt);
        resize(count);
        workers.forEachBatch(count, [&](Batch batch) { stage(batch, entryAt); });
        workers.forEach(workers.threads(), [&](std::size_t band) { sortBand(band, workers.threads()); });
    }

    void rebuild(std::span<const Entry> entries) {
        rebuild(entries.size(), [&](std::size_t n) { return entries[n]; });
    }

    /// Numbers the rows 0, 1, 2..., for when the table has been sorted into the order of the entries.
    void renumber();

    /// North to south, and then west to east.
    [[nodiscard]] std::span<const Entry> entries() const { return {entries_.data(), unsorted_.size()}; }

    /// What forEachAbout would visit, as the runs of the point's row of cells and of the rows above and below it.
    /// The reach is at most `minCell`.
    [[nodiscard]] std::array<std::span<const Entry>, 3> runsAbout(Vec2 point, float reach) const {
        STOCKADE_HOT_ASSERT(reach <= minCell_);
        const int west = columnAt(point.x - reach);
        const int east = columnAt(point.x + reach);
        const auto runIn = [&](int row, bool wanted) {
            const std::uint32_t first = starts_[row * columns_ + west];
            return std::span(entries_.data() + first, (starts_[row * columns_ + east + 1] - first) * unsigned{wanted});
        };
        const int above = rowAt(point.y - reach);
        const int own = rowAt(point.y);
        const int below = rowAt(point.y + reach);
        return {runIn(above, above != own), runIn(own, true), runIn(below, below != own)};
    }

    /// Visits the entries of the cells that the area touches: all that are in it, and a few that are not.
    template <class Visit>
    void forEachAbout(Box area, Visit visit) const {
        const int west = columnAt(area.min.x);
        const int east = columnAt(area.max.x);
        for (int row = rowAt(area.min.y), last = rowAt(area.max.y); row <= last; ++row) {
            const Entry* end = entries_.data() + starts_[row * columns_ + east + 1];
            for (const Entry* at = entries_.data() + starts_[row * columns_ + west]; at != end; ++at) visit(*at);
        }
    }

    /// The entry with the least `score(entry)` under `range`. A score is a distance from the point, less at most
    /// `margin`; or infinity to refuse an entry.
    template <class Score>
    [[nodiscard]] const Entry* nearest(Vec2 point, float range, float margin, Score score) const {
        const Entry* best = nullptr;
        float least = range;
        const auto consider = [&](const Entry& entry) {
            if (!within(entry.position, point, least + margin)) return;
            const float value = score(entry);
            if (value > least || (best != nullptr && value == least) || value == refused) return;
            best = &entry;
            least = value;
        };
        if (entries().size() <= fewEntries) {
            for (const Entry& entry : entries()) consider(entry);
            return best;
        }
        for (float reach = std::min(range, 2 * minCell_);; reach = std::min(range, 2 * reach)) {
            forEachAbout(Box::around(point, reach + margin), consider);
            if (least <= reach || reach > bounds_.max.x + bounds_.max.y) return best;
        }
    }

    static constexpr float refused = std::numeric_limits<float>::infinity();

private:
    static constexpr std::size_t fewEntries = 8;

    /// The least and the greatest cell of a batch of staged entries.
    struct CellExtent {
        std::uint32_t least = UINT32_MAX;
        std::uint32_t greatest = 0;
    };

    void resize(std::size_t count);
    template <class EntryAt>
    void stage(Batch batch, EntryAt& entryAt) {
        CellExtent extent;
        for (std::size_t n = batch.begin; n < batch.end; ++n) {
            const Entry entry = entryAt(n);
            const auto cell =
                static_cast<std::uint32_t>(rowAt(entry.position.y) * columns_ + columnAt(entry.position.x));
            unsorted_[n] = entry;
            cells_[n] = cell;
            extent = {std::min(extent.least, cell), std::max(extent.greatest, cell)};
        }
        extents_[batch.number] = extent;
    }
    /// Sorts the staged entries of one of `bands` equal stretches of the cells, and writes nothing outside it.
    void sortBand(std::size_t band, std::size_t bands);
    [[nodiscard]] int columnAt(float x) const { return std::clamp(static_cast<int>(x * perPixel_), 0, columns_ - 1); }
    [[nodiscard]] int rowAt(float y) const { return std::clamp(static_cast<int>(y * perPixel_), 0, rows_ - 1); }

    Box bounds_;
    float minCell_;
    float perPixel_ = 0;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> starts_; ///< Where each cell begins in entries_.
    std::vector<CellExtent> extents_;   ///< By batch.
    std::vector<Entry> unsorted_;
    std::vector<std::uint32_t> cells_; ///< The cell of each entry of unsorted_.
};

} // namespace stockade
