#pragma once

#include "client/link/confirmed/confirmed_state.hpp"

#include <deque>
#include <unordered_map>

namespace stockade {

/// The map and its structures as they are drawn. Units are drawn in the past, so each change waits until the render
/// time reaches its tick, and a wall falls together with the blow that fells it.
class DelayedMap {
public:
    /// Call it after each batch of messages.
    void queueChanges(const ConfirmedMatch& match);
    void advanceTo(Tick tick, const Rules& rules);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] std::span<const StructureSighting> structures() const { return structures_; }

private:
    void applyOldest(const Rules& rules);

    Grid grid_;
    std::vector<StructureSighting> structures_;
    std::unordered_map<Serial, std::size_t> rows_; ///< Where each structure is in structures_.
    std::deque<StructureChanges> queued_;
    bool loaded_ = false;
};

} // namespace stockade
