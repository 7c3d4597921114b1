#pragma once

#include "shared/math/vec2.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace stockade {

/// Answers "who is near?". It is a uniform grid, rebuilt each tick by a counting sort, so the things in a run of
/// cells lie side by side in memory.
class NearIndex {
public:
    struct Entry {
        Vec2 position;
        Vec2 heading;
        float radius = 0; ///< In a crowd; 0 for what does not jostle.
        std::uint32_t row = 0;
    };

    /// Cells are `leastCell` pixels wide, or wider where a map would have too many for so few things.
    NearIndex(Box bounds, float leastCell) : bounds_(bounds), leastCell_(leastCell) { clear(0); }

    /// `entryAt(n)` gives each of `count` entries. Within a cell they keep that order.
    template <class EntryAt>
    void rebuild(std::size_t count, EntryAt entryAt) {
        if (count == 0 && entries_.empty()) return;
        clear(count);
        for (std::size_t n = 0; n < count; ++n) {
            const Vec2 position = entryAt(n).position;
            cells_[n] = static_cast<std::uint32_t>(rowAt(position.y) * columns_ + columnAt(position.x));
            ++starts_[cells_[n] + 2];
        }
        sumCounts();
        for (std::size_t n = 0; n < count; ++n) entries_[starts_[cells_[n] + 1]++] = entryAt(n);
    }

    void rebuild(std::span<const Entry> entries) {
        rebuild(entries.size(), [&](std::size_t n) { return entries[n]; });
    }

    /// For when the rows have been put in the order of the entries.
    void renumber();

    /// North to south, and then west to east.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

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
        if (entries_.size() <= fewEntries) {
            for (const Entry& entry : entries_) consider(entry);
            return best;
        }
        for (float reach = std::min(range, 2 * leastCell_);; reach = std::min(range, 2 * reach)) {
            forEachAbout(Box::around(point, reach + margin), consider);
            if (least <= reach || reach > bounds_.max.x + bounds_.max.y) return best;
        }
    }

    static constexpr float refused = std::numeric_limits<float>::infinity();

private:
    static constexpr std::size_t fewEntries = 8;

    void clear(std::size_t count);
    void sumCounts();
    [[nodiscard]] int columnAt(float x) const { return std::clamp(static_cast<int>(x * perPixel_), 0, columns_ - 1); }
    [[nodiscard]] int rowAt(float y) const { return std::clamp(static_cast<int>(y * perPixel_), 0, rows_ - 1); }

    Box bounds_;
    float leastCell_;
    float perPixel_ = 0;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> starts_; ///< Of each cell in entries_.
    std::vector<std::uint32_t> cells_;  ///< Of each entry, while sorting.
};

} // namespace stockade
