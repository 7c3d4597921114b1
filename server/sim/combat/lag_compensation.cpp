#include "server/sim/combat/lag_compensation.hpp"

#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>

namespace stockade {

void PositionHistory::record(const Table<Unit>& units, Tick now, WorkerPool& workers) {
    recorded_ = now - latest_ == 1 ? std::min(recorded_ + 1, longestRewind + 2) : 1;
    latest_ = now;
    std::vector<Sample>& frame = frames_[countOf(now) % length];
    frame.resize(units.indexLimit());
    const std::vector<Sample>& before = frames_[countOf(now - 1) % length];
    batchStrides_.assign(Batch::countFor(units.size()), 0);
    workers.forEachBatch(units.size(), [&](Batch batch) {
        float farthest = 0;
        for (std::size_t row = batch.begin; row < batch.end; ++row) {
            const Unit& unit = units[row];
            const std::size_t index = unit.handle.index;
            frame[index] = {unit.position, unit.serial};
            if (index >= before.size() || before[index].serial != unit.serial) continue;
            const float stride = lengthSquared(unit.position - before[index].position);
            if (stride <= longestStride * longestStride) farthest = std::max(farthest, stride);
        }
        batchStrides_[batch.number] = farthest;
    });
    strides_[countOf(now) % length] = batchStrides_.empty() ? 0 : std::sqrt(std::ranges::max(batchStrides_));
}

float PositionHistory::farthestSince(float ticksAgo) const {
    float sum = 0;
    for (int ago = 0; static_cast<float>(ago) < ticksAgo; ++ago) sum += strides_[countOf(latest_ - ago) % length];
    return sum;
}

Vec2 PositionHistory::positionOf(const Unit& unit, float ticksAgo) const {
    STOCKADE_HOT_ASSERT(ticksAgo <= longestRewind);
    if (ticksAgo <= 0) return unit.position;
    const auto at = [&](int ago) {
        const std::vector<Sample>& frame = frames_[countOf(latest_ - ago) % length];
        const std::size_t index = unit.handle.index;
        const bool known = ago < recorded_ && index < frame.size() && frame[index].serial == unit.serial;
        return known ? frame[index].position : unit.position;
    };
    const int whole = static_cast<int>(ticksAgo);
    return lerp(at(whole), at(whole + 1), ticksAgo - static_cast<float>(whole));
}

} // namespace stockade
