#pragma once

#include "server/sim/rules/limits.hpp"
#include "server/sim/movement/spatial_grid.hpp"
#include "server/sim/state/player.hpp"
#include "server/sim/state/projectile.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "server/sim/state/structures.hpp"
#include "server/sim/combat/lag_compensation.hpp"

#include <bitset>

namespace stockade {

/// A unit that was killed, or a player who was downed.
struct Death {
    UnitHandle unit;
    Attacker killer;
};

/// A structure that was destroyed or felled.
struct Ruin {
    KindId kind{};
    Footprint footprint;
};

struct Stump {
    Ruin tree;
    Tick regrowsAt{};
};

/// A lumberjack who has gone into the town centre.
struct Lodger {
    KindId kind{};
    float health = 0;
    std::string name;
};

/// What has happened since the last step ended. The dead stay in their table until this one does.
struct TickEvents {
    std::vector<UnitHandle> leavers; ///< The dead among them.
    std::vector<UnitHandle> displaced;
    std::vector<Death> deaths;
    std::vector<Ruin> ruins;
    std::vector<Departure> departures;
    std::vector<Announcement> announcements;
};

/// Who was where when the last step ended. The rows of the entries hold until this one does.
struct SpatialIndex {
    explicit SpatialIndex(Box bounds)
        : units(bounds, tileSize), players(bounds, 8 * tileSize), villagers(bounds, 8 * tileSize),
          arrows(bounds, 8 * tileSize) {}

    SpatialGrid units;     ///< All of them.
    SpatialGrid players;   ///< And dummies. Thousands of monsters ask for these few, so they have a coarse grid.
    SpatialGrid villagers; ///< Likewise.
    SpatialGrid arrows;    ///< Shots at monsters, by their rows in World::projectiles.
    std::vector<SpatialGrid::Entry> playerList, villagerList, arrowList; ///< Kept between rebuilds for their memory.
};

/// Everything in a match, as plain data. The functions of this folder change it, and behaviours only read it.
struct World {
    World(const Rulebook& rulebook, const Grid& ground, std::uint64_t seed);

    /// Widens `indexSlack` for a unit that can go so many pixels a second.
    void allowForSpeed(float speed);

    const Rulebook& book;
    const Rules& rules;
    Tick now{};
    Grid grid;
    Random random;
    Standing standing;
    std::vector<Vec2> playerSpawns;
    std::vector<Vec2> lairs;

    Table<Unit> units;
    std::vector<UnitDetails> details; ///< By the index of a unit's handle.
    Structures structures;
    Table<Projectile> projectiles;
    std::vector<Player> players; ///< In order of id.
    std::vector<VillagerName> villagerNames;
    std::vector<Lodger> lodgers;
    std::vector<Stump> stumps;
    std::vector<UnitHandle> affected;
    std::vector<UnitHandle> newcomers; ///< Spawned, and not yet given a mind.
    std::vector<UnitHandle> shovers;   ///< Players, dummies and large bodies, which crowds make way for.
    std::vector<UnitHandle> villagers;
    int creatures = 0;
    int minions = 0;      ///< The creatures that were summoned.
    int waveMonsters = 0; ///< Living.
    UnitHandle boss;      ///< Of tonight's wave.
    /// The kinds that come at night as a boss and never otherwise. One of them is a boss outside a wave too.
    std::bitset<maxTableRows> bossKinds;
    /// Further than a unit strays from its entry in SpatialIndex within a step, short of being put somewhere else.
    float indexSlack = 0;
    float widestBody = smallRadius;
    std::uint32_t serialsGiven = 0;

    SpatialIndex index;
    PositionHistory history;
    TickEvents events;

    [[nodiscard]] Serial nextSerial() { return Serial{++serialsGiven}; }
    [[nodiscard]] UnitDetails& detailsOf(const Unit& unit) { return details[unit.handle.index]; }
    [[nodiscard]] const UnitDetails& detailsOf(const Unit& unit) const { return details[unit.handle.index]; }
    /// None if the unit has gone, or is dead, down or away.
    [[nodiscard]] const Unit* present(UnitHandle handle) const {
        const Unit* unit = units.find(handle);
        return unit != nullptr && unit->present ? unit : nullptr;
    }
    [[nodiscard]] Player* player(PlayerId id);
    [[nodiscard]] const Player* player(PlayerId id) const;
};

[[nodiscard]] inline bool shoves(const Unit& unit) { return unit.isPlayer() || unit.radius > smallRadius; }

/// Units and projectiles share the range of UnitSighting::index.
constexpr std::uint32_t sightingIndex(UnitHandle handle) { return 2 * handle.index; }
constexpr std::uint32_t sightingIndex(Handle<Projectile> handle) { return 2 * handle.index + 1; }

/// How far a unit can be from where a player saw it, so many ticks ago.
[[nodiscard]] inline float rewindSlack(const World& world, float ticksAgo) {
    return ticksAgo > 0 ? world.history.farthestSince(ticksAgo) + world.indexSlack : 0;
}

/// Visits each present unit whose centre is in the area. `visit` must not spawn units.
template <class AnyWorld, class Visit>
void forEachUnitIn(AnyWorld& world, Box area, Visit visit) {
    world.index.units.forEachAbout(area.grown(world.indexSlack), [&](const SpatialGrid::Entry& entry) {
        auto& unit = world.units[entry.row];
        if (unit.present && area.contains(unit.position)) visit(unit);
    });
}

/// Brings SpatialIndex up to date.
void reindex(World& world);

/// Ends a step: removes those who left, and brings SpatialIndex and the PositionHistory up to date.
void settle(World& world, WorkerPool& workers);

} // namespace stockade
