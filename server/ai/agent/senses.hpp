// Perception: everything that a behaviour can find out.
//
// A behaviour never sees the World. It asks these queries, and writes what it decides to an Intent. No query changes
// the match, which is what lets creatures think in any order and on any thread. Other creatures commit their intents
// meanwhile, so a behaviour must not read the state, heading, speed or facing of any but a player. Pointers are good
// for one call of think(); keep handles beyond that. A Senses is made for every thought, so it is only three
// references.
#pragma once

#include "server/ai/agent/proximity.hpp"
#include "server/ai/navigation/navigation.hpp"
#include "server/sim/actions.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <string_view>

namespace stockade {

/// Bodies with no more than this gap between them count as touching.
inline constexpr float contactGap = 5;

/// Where a target is, from a creature's point of view.
struct Bearing {
    Vec2 point;    ///< A unit's centre, or just inside a structure's nearest edge.
    float gap = 0; ///< From the creature's edge to the target's.
};

class Senses {
public:
    Senses(const World& world, const Navigation& navigation, const Unit& unit)
        : self(unit), world_(world), navigation_(navigation) {}

    /// The creature as it was before this thought. For what it has decided since, ask the Intent.
    const Unit& self;

    // Itself.

    [[nodiscard]] const Kind& kind() const { return kindOf(self.kind); }
    /// Where it was spawned, or a village guard's post.
    [[nodiscard]] Vec2 home() const { return details().home; }
    [[nodiscard]] int ticksAlive() const { return now() - details().born; }
    [[nodiscard]] float maxHealth() const { return details().maxHealth; }
    /// The wood or stone that it carries.
    [[nodiscard]] int load() const { return details().load; }
    [[nodiscard]] bool isCarrying() const { return (self.flags & static_cast<unsigned>(UnitFlag::Carrying)) != 0; }
    [[nodiscard]] Duty duty() const { return details().duty; }
    [[nodiscard]] bool wasSummoned() const { return details().summoned; }
    /// The seconds between a dummy's shots, as its map sets them; 0 if it does not shoot.
    [[nodiscard]] float shotInterval() const { return details().shootEvery; }
    /// Whether it has been hit since it last thought.
    [[nodiscard]] bool wasHit() const { return details().lastHit && *details().lastHit >= self.lastThought; }
    [[nodiscard]] bool wasHitWithin(float seconds) const {
        return details().lastHit && now() - *details().lastHit < ticksIn(seconds);
    }
    /// Where its last attacker stood at the time of the hit.
    [[nodiscard]] Vec2 lastHitFrom() const { return details().lastAttacker.position; }

    // Time and the rules.

    [[nodiscard]] Tick now() const { return world_.now; }
    /// The seconds since it last thought: one tick near a player, and a few far from any. Scale rates by it.
    [[nodiscard]] float elapsed() const { return secondsIn(std::max(now() - self.lastThought, 1)); }
    /// True once in so many seconds. Creatures are staggered, so that they do not all do costly work on one tick.
    [[nodiscard]] bool every(float seconds) const {
        const auto period = static_cast<std::uint32_t>(std::max(ticksIn(seconds), 1));
        const auto offset = static_cast<std::uint32_t>(self.serial) * 7;
        return (countOf(now()) + offset) % period < static_cast<std::uint32_t>(now() - self.lastThought);
    }
    /// The number of the night, from 1; or 0 in a mode that has none.
    [[nodiscard]] int night() const { return world_.standing.night; }
    [[nodiscard]] const Kind& kindOf(KindId kind) const { return world_.rules[kind]; }
    [[nodiscard]] const MarchRules& marchRules() const { return world_.book.march; }
    [[nodiscard]] const VillageRules& villageRules() const { return world_.book.village; }
    /// Today's errand, the bell and the village's stores, among the rest.
    [[nodiscard]] const Standing& standing() const { return world_.standing; }
    [[nodiscard]] std::span<const Vec2> lairs() const { return world_.lairs; }

    // Other units. A dummy counts as a player. Each query returns null if it finds nothing, and takes only those for
    // which `accept` holds. A range is between centres, and a gap between edges.

    /// Null if the unit has gone, or is dead, down or away.
    [[nodiscard]] const Unit* find(UnitHandle unit) const { return world_.present(unit); }
    [[nodiscard]] const Unit* nearestPlayer(float range = anyDistance) const;
    template <class Accept>
    [[nodiscard]] const Unit* nearestPlayer(float range, Accept accept) const {
        return nearestIn(world_, world_.index.players, self.position, range, accept);
    }
    /// A person is a player or a villager.
    template <class Accept>
    [[nodiscard]] const Unit* nearestPerson(float gap, Accept accept) const {
        const auto close = [&](const Unit& unit) { return gapBetween(self, unit) <= gap && accept(unit); };
        float range = gap + self.radius + smallRadius;
        const Unit* player = nearestPlayer(range, close);
        if (player != nullptr) range = distance(player->position, self.position);
        const Unit* villager = nearestIn(world_, world_.index.villagers, self.position, range, close);
        return villager != nullptr ? villager : player;
    }
    template <class Accept>
    [[nodiscard]] const Unit* nearestVillager(float range, Accept accept) const {
        return nearestIn(world_, world_.index.villagers, self.position, range, accept);
    }
    [[nodiscard]] const Unit* nearestMonster(float gap) const;
    template <class Accept>
    [[nodiscard]] const Unit* nearestMonster(float range, Accept accept) const {
        return nearestIn(world_, world_.index.units, self.position, range,
                         [&](const Unit& unit) { return unit.role == Role::Monster && accept(unit); });
    }
    /// One of tonight's wave.
    [[nodiscard]] const Unit* nearestBrute(float range) const {
        return nearestIn(world_, world_.index.brutes, self.position, range, acceptAny);
    }
    /// The character in a seat.
    [[nodiscard]] const Unit* find(PlayerId player) const;
    /// Whether no other player, nor a villager who is a guard, is within `range` of a player.
    [[nodiscard]] bool isAlone(const Unit& player, float range) const;
    [[nodiscard]] bool isPinning(const Unit& player) const;
    template <class Visit>
    void forEachPlayerWithin(float range, Visit visit) const {
        world_.index.players.forEachAbout(Box::around(self.position, range), [&](const SpatialGrid::Entry& entry) {
            const Unit& player = world_.units[entry.row];
            if (player.present && within(player.position, self.position, range)) visit(player);
        });
    }
    /// The angle at which a player is moving or, if they stand, facing.
    [[nodiscard]] float courseOf(const Unit& player) const;
    /// The nearest shot in flight that can hurt monsters.
    template <class Accept>
    [[nodiscard]] const Projectile* nearestArrow(float range, Accept accept) const {
        const auto* entry = world_.index.arrows.nearest(self.position, range, 0, [&](const SpatialGrid::Entry& shot) {
            const Projectile& arrow = world_.projectiles[shot.row];
            return accept(arrow) ? distance(arrow.position, self.position) : SpatialGrid::refused;
        });
        return entry != nullptr ? &world_.projectiles[entry->row] : nullptr;
    }

    // Structures.

    [[nodiscard]] const Structure* find(StructureHandle structure) const { return world_.structures.find(structure); }
    [[nodiscard]] const Structure* structureAt(Tile tile) const { return world_.structures.at(tile); }
    /// Walls, gates and trees are not buildings. The range is to a building's edge.
    template <class Accept>
    [[nodiscard]] const Structure* nearestBuilding(float range, Accept accept) const {
        return world_.structures.nearestBuilding(self.position, range, accept);
    }
    template <class Accept>
    [[nodiscard]] const Structure* nearestFixture(float range, Accept accept) const {
        return world_.structures.nearestFixture(self.position, range, accept);
    }
    /// Buildings and fixtures, by their centres.
    template <class Visit>
    void forEachStructureWithin(float range, Visit visit) const {
        world_.structures.forEachWithin(self.position, range, visit);
    }
    /// Everything built that may need repair.
    [[nodiscard]] std::span<const StructureHandle> damagedStructures() const { return world_.structures.damaged(); }
    [[nodiscard]] const Structure* townCentre() const { return nearestBuildingOfKind(villageRules().townCentre); }
    [[nodiscard]] const Structure* nearestBuildingOfKind(KindId kind) const {
        return world_.structures.nearestOfKind(self.position, kind);
    }

    // Targets.

    /// Nothing if the target has gone.
    [[nodiscard]] std::optional<Bearing> bearingOf(const Target& target) const;
    /// Whether it is in contact with the target, with no wall between.
    [[nodiscard]] bool touches(Bearing bearing) const {
        return bearing.gap <= contactGap && (self.flies || canSee(bearing.point));
    }
    /// Whether going straight at the target would get there.
    [[nodiscard]] bool hasClearRunTo(Bearing bearing) const;
    /// A player's name, or the name of the target's kind. The target must exist.
    [[nodiscard]] std::string_view nameOf(const Target& target) const;

    // The ground.

    [[nodiscard]] const Grid& grid() const { return world_.grid; }
    /// Line of sight alone: none of these minds the distance or the facing.
    [[nodiscard]] bool canSee(Vec2 point) const { return hasLineOfSight(grid(), self.position, point); }
    /// Over walls, buildings and trees, as a tower sees.
    [[nodiscard]] bool canSeeOver(Vec2 point) const { return hasLineOfSight(grid(), self.position, point, Mover::Lob); }
    [[nodiscard]] bool isVisibleFrom(Vec2 point) const { return hasLineOfSight(grid(), point, self.position); }
    [[nodiscard]] bool canWalkStraightTo(Vec2 point) const {
        return walkable(grid(), self.position, point, self.body());
    }
    /// Whether a path exists, without searching for it.
    [[nodiscard]] bool hasPathTo(const Destination& to) const { return walkMap().connected(self.position, to); }
    /// The same for a monster that may break walls and gates.
    [[nodiscard]] bool canBreachTo(const Destination& to) const {
        return navigation_.walkMaps[{self.radius, Mover::Breacher}].connected(self.position, to);
    }
    /// Whether its body fits at the point, and has a path there.
    [[nodiscard]] bool canStandAt(Vec2 point) const;

    // Fields that creatures share.

    /// What the horde marches on, if there is anything.
    [[nodiscard]] std::optional<FlowGoal> hordeGoal() const { return navigation_.flowFields.hordeGoal(); }
    /// For a monster only.
    [[nodiscard]] const FlowField& flowField(FlowGoal goal) const {
        return navigation_.flowFields.use(goal, self.radius);
    }
    /// Null until the tick after someone asks for it with Intent::requestDistanceField.
    [[nodiscard]] const DistanceField* distanceFieldTo(const Unit& player) const {
        return navigation_.distanceFields.find(player.handle);
    }

private:
    [[nodiscard]] const UnitDetails& details() const { return world_.detailsOf(self); }
    [[nodiscard]] const WalkMap& walkMap() const { return navigation_.walkMaps[self.body()]; }

    const World& world_;
    const Navigation& navigation_;
};

} // namespace stockade
