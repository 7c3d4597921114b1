#pragma once

#include "server/sim/state/spatial_grid.hpp"
#include "server/sim/state/unit.hpp"
#include "shared/world/view/sightings.hpp"

namespace stockade {

/// A building or a tree.
struct Structure {
    StructureHandle handle;
    Serial serial{};
    KindId kind{};
    Obstacle obstacle = Obstacle::None;
    Footprint footprint;
    float health = 0; ///< A tree's is the wood left in it. Change it with Structures::setHealth.
    float maxHealth = 0;
    float healthCarry = 0; ///< See health.hpp.
    Tick readyAt{};        ///< When a building that acts may next do so.

    [[nodiscard]] bool isBarrier() const { return obstacle == Obstacle::Wall || obstacle == Obstacle::Gate; }
    /// From its nearest edge.
    [[nodiscard]] float distanceTo(Vec2 point) const { return distance(point, footprint.box().nearestTo(point)); }
};

/// Every building and tree, by handle, by tile and by nearness, with a record of what has changed.
class Structures {
public:
    explicit Structures(const Grid& grid);

    /// The caller keeps the grid in step: see placeStructure() and removeStructure().
    Structure& add(const Structure& structure);
    void remove(StructureHandle handle);
    void setHealth(Structure& structure, float health);

    [[nodiscard]] Structure* find(StructureHandle handle) { return table_.find(handle); }
    [[nodiscard]] const Structure* find(StructureHandle handle) const { return table_.find(handle); }
    [[nodiscard]] Structure* at(Tile tile) { return find(handleAt(tile)); }
    [[nodiscard]] const Structure* at(Tile tile) const { return find(handleAt(tile)); }
    [[nodiscard]] auto begin() const { return table_.begin(); }
    [[nodiscard]] auto end() const { return table_.end(); }

    /// Those that are neither walls, gates nor trees, oldest first.
    [[nodiscard]] std::span<const StructureHandle> buildings() const { return buildings_; }
    /// The building whose edge is nearest, within `range`, of those that `accept(building)`.
    template <class Accept>
    [[nodiscard]] const Structure* nearestBuilding(Vec2 point, float range, Accept accept) const {
        const auto* entry = index_.nearest(point, range, widest_, [&](const SpatialGrid::Entry& candidate) {
            const Structure* building = find(indexed_[candidate.row]);
            return building != nullptr && accept(*building) ? building->distanceTo(point) : SpatialGrid::refused;
        });
        return entry != nullptr ? find(indexed_[entry->row]) : nullptr;
    }
    [[nodiscard]] const Structure* nearestOfKind(Vec2 point, KindId kind) const;

    /// Lets nearestBuilding find those added since the last call.
    void reindex();

    [[nodiscard]] std::span<const StructureSighting> sightings() const { return sightings_; }
    /// Gives the present state of each structure that has changed since the last call. Removed ones come first.
    void takeChanges(std::vector<StructureSighting>& changes);

private:
    [[nodiscard]] StructureHandle handleAt(Tile tile) const;

    int width_;
    int height_;
    Table<Structure> table_;
    std::vector<StructureSighting> sightings_; ///< One for each row of the table, in the same order.
    std::vector<StructureHandle> byTile_;
    std::vector<StructureHandle> buildings_;
    std::vector<StructureHandle> indexed_;
    SpatialGrid index_;
    float widest_ = 0;
    std::vector<StructureHandle> changed_;
    std::vector<StructureSighting> gone_;
};

} // namespace stockade
