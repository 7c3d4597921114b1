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
    Tick corrodedUntil{};
    TimedFactor exposure; ///< On the damage that it takes.
    TimedFactor haste;    ///< On a tower's rate of fire.
    bool listedAsDamaged = false;

    [[nodiscard]] bool isBarrier() const { return obstacle == Obstacle::Wall || obstacle == Obstacle::Gate; }
    /// From its nearest edge.
    [[nodiscard]] float distanceTo(Vec2 point) const { return distance(point, footprint.box().nearestTo(point)); }
};

/// Some of the structures, oldest first, with a spatial grid of them that catches up once a tick.
struct StructureList {
    explicit StructureList(Box bounds) : index(bounds, 8 * tileSize) {}

    std::vector<StructureHandle> handles;
    std::vector<StructureHandle> indexed; ///< By the rows of the index.
    SpatialGrid index;
    float widest = 0;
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

    /// Those that are neither walls, gates, fixtures nor trees, oldest first.
    [[nodiscard]] std::span<const StructureHandle> buildings() const { return buildings_.handles; }
    [[nodiscard]] std::span<const StructureHandle> fixtures() const { return fixtures_.handles; }
    /// All that needs repair, trees aside. Some may have been repaired or have gone since the last reindex().
    [[nodiscard]] std::span<const StructureHandle> damaged() const { return damaged_; }

    /// The building whose edge is nearest, within `range`, of those that `accept(building)`.
    template <class Accept>
    [[nodiscard]] const Structure* nearestBuilding(Vec2 point, float range, Accept accept) const {
        return nearestIn(buildings_, point, range, accept);
    }
    template <class Accept>
    [[nodiscard]] const Structure* nearestFixture(Vec2 point, float range, Accept accept) const {
        return nearestIn(fixtures_, point, range, accept);
    }
    /// Visits the buildings and fixtures whose centres are within `range`.
    template <class Visit>
    void forEachWithin(Vec2 point, float range, Visit visit) const {
        for (const StructureList* list : {&buildings_, &fixtures_}) {
            list->index.forEachAbout(Box::around(point, range), [&](const SpatialGrid::Entry& entry) {
                const Structure* structure = find(list->indexed[entry.row]);
                if (structure != nullptr && within(entry.position, point, range)) visit(*structure);
            });
        }
    }
    [[nodiscard]] const Structure* nearestOfKind(Vec2 point, KindId kind) const;

    /// Lets the searches by nearness find those added since the last call.
    void reindex();

    [[nodiscard]] std::span<const StructureSighting> sightings() const { return sightings_; }
    /// Gives the present state of each structure that has changed since the last call. Removed ones come first.
    void takeChanges(std::vector<StructureSighting>& changes);

private:
    [[nodiscard]] StructureHandle handleAt(Tile tile) const;
    /// Null for what is in neither list.
    [[nodiscard]] StructureList* listFor(Obstacle obstacle);

    template <class Accept>
    [[nodiscard]] const Structure* nearestIn(const StructureList& list, Vec2 point, float range, Accept accept) const {
        const auto* entry = list.index.nearest(point, range, list.widest, [&](const SpatialGrid::Entry& candidate) {
            const Structure* structure = find(list.indexed[candidate.row]);
            return structure != nullptr && accept(*structure) ? structure->distanceTo(point) : SpatialGrid::refused;
        });
        return entry != nullptr ? find(list.indexed[entry->row]) : nullptr;
    }

    int width_;
    int height_;
    Table<Structure> table_;
    std::vector<StructureSighting> sightings_; ///< One for each row of the table, in the same order.
    std::vector<StructureHandle> byTile_;
    StructureList buildings_;
    StructureList fixtures_;
    std::vector<StructureHandle> damaged_;
    std::vector<StructureHandle> changed_;
    std::vector<StructureSighting> gone_;
};

} // namespace stockade
