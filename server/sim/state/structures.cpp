#include "server/sim/state/structures.hpp"

#include <utility>

namespace stockade {

Structures::Structures(const Grid& grid)
    : width_(grid.width()), height_(grid.height()), byTile_(grid.area()), buildings_(grid.bounds()),
      fixtures_(grid.bounds()) {}

Structure& Structures::add(const Structure& structure) {
    Structure& added = table_.add(structure);
    sightings_.push_back({added.serial, added.kind, added.footprint.corner});
    setHealth(added, added.health);
    added.footprint.forEachTile([&](Tile tile) { byTile_[tile.y * width_ + tile.x] = added.handle; });
    if (StructureList* list = listFor(added.obstacle)) {
        list->handles.push_back(added.handle);
        list->widest = std::max(list->widest, static_cast<float>(added.footprint.side) * tileSize);
    }
    return added;
}

void Structures::remove(StructureHandle handle) {
    StructureSighting& sighting = sightings_[table_.rowOf(handle)];
    gone_.emplace_back(sighting).health = 0;
    sighting = sightings_.back();
    sightings_.pop_back();
    if (StructureList* list = listFor(find(handle)->obstacle)) std::erase(list->handles, handle);
    table_.remove(handle);
}

void Structures::setHealth(Structure& structure, float health) {
    structure.health = health;
    sightings_[table_.rowOf(structure.handle)].health = std::min(health / structure.maxHealth, 1.0F);
    changed_.push_back(structure.handle);
    const bool damaged = structure.obstacle != Obstacle::Tree && health < structure.maxHealth;
    if (damaged && !std::exchange(structure.listedAsDamaged, true)) damaged_.push_back(structure.handle);
}

const Structure* Structures::nearestOfKind(Vec2 point, KindId kind) const {
    return nearestBuilding(point, SpatialGrid::refused,
                           [&](const Structure& building) { return building.kind == kind; });
}

void Structures::reindex() {
    for (StructureList* list : {&buildings_, &fixtures_}) {
        if (list->indexed == list->handles) continue;
        list->indexed = list->handles;
        list->index.rebuild(list->indexed.size(), [&](std::size_t n) {
            return SpatialGrid::Entry{.position = find(list->indexed[n])->footprint.centre(),
                                      .row = static_cast<std::uint32_t>(n)};
        });
    }
    if (changed_.empty() && gone_.empty()) return;
    std::erase_if(damaged_, [&](StructureHandle handle) {
        Structure* structure = find(handle);
        if (structure != nullptr) structure->listedAsDamaged = structure->health < structure->maxHealth;
        return structure == nullptr || !structure->listedAsDamaged;
    });
}

StructureList* Structures::listFor(Obstacle obstacle) {
    if (obstacle == Obstacle::Building) return &buildings_;
    return obstacle == Obstacle::Fixture ? &fixtures_ : nullptr;
}

void Structures::takeChanges(std::vector<StructureSighting>& changes) {
    changes.swap(gone_);
    gone_.clear();
    std::erase_if(changed_, [&](StructureHandle handle) { return !table_.holds(handle); });
    std::sort(changed_.begin(), changed_.end(), [](StructureHandle a, StructureHandle b) { return a.index < b.index; });
    changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
    for (const StructureHandle handle : changed_) changes.push_back(sightings_[table_.rowOf(handle)]);
    changed_.clear();
}

StructureHandle Structures::handleAt(Tile tile) const {
    const bool onMap = tile.x >= 0 && tile.x < width_ && tile.y >= 0 && tile.y < height_;
    return onMap ? byTile_[tile.y * width_ + tile.x] : StructureHandle{};
}

} // namespace stockade
