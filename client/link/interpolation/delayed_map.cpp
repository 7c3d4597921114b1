#include "client/link/interpolation/delayed_map.hpp"

namespace stockade {
namespace {

/// With more messages than this waiting, the oldest is shown early.
constexpr std::size_t maxQueued = 64;

} // namespace

void DelayedMap::queueChanges(const ConfirmedMatch& match) {
    if (!match.map.complete()) return;
    if (grid_.area() == 0) grid_ = match.map.grid();
    queued_.insert(queued_.end(), match.newStructureChanges.begin(), match.newStructureChanges.end());
    // What comes while the match loads was there before the client was, and does not wait.
    while (queued_.size() > (loaded_ ? maxQueued : 0)) applyOldest(match.rules);
    loaded_ = match.loaded;
}

void DelayedMap::advanceTo(Tick tick, const Rules& rules) {
    while (!queued_.empty() && queued_.front().tick <= tick) applyOldest(rules);
}

void DelayedMap::applyOldest(const Rules& rules) {
    for (const StructureSighting& structure : queued_.front().changes) {
        stampObstacle(grid_, structure, rules);
        const auto known = rows_.find(structure.serial);
        if (known == rows_.end()) {
            if (structure.health == 0 || structures_.size() == grid_.area()) continue;
            rows_[structure.serial] = structures_.size();
            structures_.push_back(structure);
        } else if (structure.health > 0) {
            structures_[known->second] = structure;
        } else {
            rows_.at(structures_.back().serial) = known->second;
            structures_[known->second] = structures_.back();
            structures_.pop_back();
            rows_.erase(known);
        }
    }
    queued_.pop_front();
}

} // namespace stockade
