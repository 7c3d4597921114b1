#include "client/link/confirmed/confirmed_map.hpp"

#include "shared/protocol/encoding/run_length.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr std::size_t mostUnshown = 64;

void stamp(Grid& grid, const StructureSighting& structure, const Rules& rules) {
    const Kind& kind = rules[structure.kind];
    grid.setObstacle(Footprint{structure.corner, kind.side}, structure.health > 0 ? kind.obstacle : Obstacle::None);
}

} // namespace

bool KnownMap::take(const MapChunk& chunk) {
    const auto tiles = unpackRuns(chunk.runs, area_ - terrain_.size());
    if (whole() || !tiles || tiles->empty() || Terrain{std::ranges::max(*tiles)} > Terrain::Rock) return false;
    terrain_.insert(terrain_.end(), tiles->begin(), tiles->end());
    if (terrain_.size() < area_) return true;

    newest_ = Grid(width_, static_cast<int>(area_) / width_);
    int index = 0;
    for (const std::uint8_t code : std::exchange(terrain_, {})) {
        newest_.setTerrain({index % width_, index / width_}, Terrain{code});
        ++index;
    }
    shown_ = newest_;
    return true;
}

void KnownMap::take(StructureChanges news, const Rules& rules) {
    for (const StructureSighting& structure : news.changes) stamp(newest_, structure, rules);
    unshown_.push_back(std::move(news));
    if (unshown_.size() > mostUnshown) showOldest(rules);
}

void KnownMap::showUpTo(Tick tick, const Rules& rules) {
    while (!unshown_.empty() && unshown_.front().tick <= tick) showOldest(rules);
}

float KnownMap::progress() const {
    if (terrain_.empty()) return whole() ? 1 : 0;
    return static_cast<float>(terrain_.size()) / static_cast<float>(area_);
}

void KnownMap::showOldest(const Rules& rules) {
    for (const StructureSighting& structure : unshown_.front().changes) {
        stamp(shown_, structure, rules);
        const auto known = rows_.find(structure.serial);
        if (known == rows_.end()) {
            if (structure.health == 0 || structures_.size() == shown_.area()) continue;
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
    unshown_.pop_front();
}

} // namespace stockade
