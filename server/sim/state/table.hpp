// A dense table with generational handles, also known as a slot map.
//
// Loops over all units want rows side by side, so removing and sorting move rows about. A handle outlives that: it
// names a slot, which says where the row now is. The slot's generation rises when its row is removed, so the handle of
// a dead unit finds nothing, and never another unit.
#pragma once

#include "shared/world/errors/hot_assert.hpp"

#include <cassert>
#include <cstdint>
#include <vector>

namespace stockade {

template <class Row>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< No row has 0, so the default handle names nothing.

    friend constexpr bool operator==(Handle, Handle) = default;
};

/// Rows in one dense array, each with its own `handle` as a member. Adding, removing and reordering move rows, so
/// only handles may be kept across them.
template <class Row>
class Table {
public:
    Row& add(const Row& row) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        Slot& slot = slots_[free_.back()];
        slot.row = static_cast<std::uint32_t>(rows_.size());
        rows_.emplace_back(row).handle = {free_.back(), slot.generation};
        free_.pop_back();
        return rows_.back();
    }

    /// The last row takes its place.
    void remove(Handle<Row> handle) {
        assert(holds(handle));
        Slot& slot = slots_[handle.index];
        slots_[rows_.back().handle.index].row = slot.row;
        std::swap(rows_[slot.row], rows_.back());
        rows_.pop_back();
        ++slot.generation;
        free_.push_back(handle.index);
    }

    /// `oldRow(n)` gives the row that is to come n-th.
    template <class OldRow>
    void reorder(OldRow oldRow) {
        spare_.resize(rows_.size());
        for (std::uint32_t row = 0; row < rows_.size(); ++row) {
            spare_[row] = rows_[oldRow(row)];
            slots_[spare_[row].handle.index].row = row;
        }
        rows_.swap(spare_);
    }

    [[nodiscard]] bool holds(Handle<Row> handle) const {
        return handle.index < slots_.size() && slots_[handle.index].generation == handle.generation;
    }
    [[nodiscard]] std::size_t rowOf(Handle<Row> handle) const {
        STOCKADE_HOT_ASSERT(holds(handle));
        return slots_[handle.index].row;
    }
    [[nodiscard]] Row* find(Handle<Row> handle) { return holds(handle) ? &rows_[rowOf(handle)] : nullptr; }
    [[nodiscard]] const Row* find(Handle<Row> handle) const { return holds(handle) ? &rows_[rowOf(handle)] : nullptr; }

    /// Above every handle's index: the size for a side table that is kept by index.
    [[nodiscard]] std::size_t indexLimit() const { return slots_.size(); }
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] Row& operator[](std::size_t row) { return rows_[row]; }
    [[nodiscard]] const Row& operator[](std::size_t row) const { return rows_[row]; }
    [[nodiscard]] auto begin() { return rows_.begin(); }
    [[nodiscard]] auto end() { return rows_.end(); }
    [[nodiscard]] auto begin() const { return rows_.begin(); }
    [[nodiscard]] auto end() const { return rows_.end(); }

private:
    struct Slot {
        std::uint32_t row = 0;
        std::uint32_t generation = 1;
    };

    std::vector<Row> rows_;
    std::vector<Row> spare_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
};

} // namespace stockade
