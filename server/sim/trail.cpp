#include "server/sim/trail.hpp"

#include <algorithm>

namespace stockade {

void Trail::record(const Table<Unit>& units, Tick now, Workers& workers) {
    recorded_ = now - latest_ == 1 ? std::min(recorded_ + 1, longestRewind + 2) : 1;
    latest_ = now;
    std::vector<Step>& frame = frames_[countOf(now) % length];
    frame.resize(units.indexLimit());
    workers.forEachShare(units.size(), [&](Share share) {
        for (std::size_t row = share.begin; row < share.end; ++row) {
            frame[units[row].handle.index] = {units[row].position, units[row].serial};
        }
    });
}

Vec2 Trail::positionOf(const Unit& unit, float ticksAgo) const {
    if (ticksAgo <= 0) return unit.position;
    const auto at = [&](int ago) {
        const std::vector<Step>& frame = frames_[countOf(latest_ - ago) % length];
        const std::size_t index = unit.handle.index;
        const bool known = ago < recorded_ && index < frame.size() && frame[index].serial == unit.serial;
        return known ? frame[index].position : unit.position;
    };
    const int whole = static_cast<int>(ticksAgo);
    return lerp(at(whole), at(whole + 1), ticksAgo - static_cast<float>(whole));
}

} // namespace stockade
