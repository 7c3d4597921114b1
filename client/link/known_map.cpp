#include "client/link/known_map.hpp"

#include "shared/protocol/runs.hpp"

namespace stockade {
namespace {

constexpr std::size_t mostUnshown = 64;

void stamp(Grid& grid, const StructureSighting& structure, const Rules& rules) {
    const Kind& kind = rules[structure.kind];
    grid.setObstacle(Footprint{structure.corner, kind.side}, structure.health > 0 ? kind.obstacle : Obstacle::None);
}

} // namespace

bool KnownMap::take(const MapChunk& chunk) {
    const auto tiles = unpackRuns(chunk.runs, newest_.area() - tilesTaken_);
    if (!tiles || tiles->empty()) return false;
    for (const std::uint8_t code : *tiles) {
        const auto index = static_cast<int>(tilesTaken_++);
        const Terrain terrain{code};
        newest_.setTerrain({index % newest_.width(), index / newest_.width()},
                           terrain <= Terrain::Rock ? terrain : Terrain::Grass);
    }
    if (whole()) shown_ = newest_;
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
    return tilesTaken_ == 0 ? 0 : static_cast<float>(tilesTaken_) / static_cast<float>(newest_.area());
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
