#include "client/link/confirmed/confirmed_map.hpp"

#include "shared/protocol/encoding/run_length.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {

bool ConfirmedMap::apply(const MapChunk& chunk) {
    const auto tiles = unpackRuns(chunk.runs, area_ - terrain_.size());
    if (complete() || !tiles || tiles->empty() || Terrain{std::ranges::max(*tiles)} > Terrain::Rock) return false;
    terrain_.insert(terrain_.end(), tiles->begin(), tiles->end());
    if (terrain_.size() < area_) return true;

    grid_ = Grid(width_, static_cast<int>(area_) / width_);
    int index = 0;
    for (const std::uint8_t code : std::exchange(terrain_, {})) {
        grid_.setTerrain({index % width_, index / width_}, Terrain{code});
        ++index;
    }
    return true;
}

void ConfirmedMap::apply(const StructureChanges& message, const Rules& rules) {
    assert(complete());
    for (const StructureSighting& structure : message.changes) stampObstacle(grid_, structure, rules);
}

float ConfirmedMap::progress() const {
    if (terrain_.empty()) return complete() ? 1 : 0;
    return static_cast<float>(terrain_.size()) / static_cast<float>(area_);
}

void stampObstacle(Grid& grid, const StructureSighting& structure, const Rules& rules) {
    const Kind& kind = rules[structure.kind];
    grid.setObstacle(Footprint{structure.corner, kind.side}, structure.health > 0 ? kind.obstacle : Obstacle::None);
}

} // namespace stockade
