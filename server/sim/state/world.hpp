#pragma once

#include "server/sim/combat/lag_compensation.hpp"
#include "server/sim/rules/limits.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "server/sim/state/horde_memory.hpp"
#include "server/sim/state/player.hpp"
#include "server/sim/state/projectile.hpp"
#include "server/sim/state/spatial_grid.hpp"
#include "server/sim/state/structures.hpp"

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

/// A villager who has gone into the town centre.
struct ShelteredVillager {
    KindId kind{};
    float health = 0;
    std::string name;
};

/// A villager whom a wisp is carrying off.
struct Captive {
    UnitHandle captor;
    Vec2 position; ///< Where the captor last was.
    ShelteredVillager villager;
};

/// What has happened in this tick. The dead stay in their table until it ends.
struct TickEvents {
    std::vector<UnitHandle> leavers;   ///< Units to be removed, the dead included.
    std::vector<UnitHandle> displaced; ///< Teleported, so the spatial index has them in the wrong place.
    std::vector<Death> deaths;
    std::vector<Ruin> ruins;
    int villagersTaken = 0; ///< Carried off for good.
    std::vector<Departure> departures;
    std::vector<Announcement> announcements;
};

/// Where everything was when the last tick ended. No row of a unit moves until this tick ends, so the entries' rows
/// stay good throughout it. Those of projectiles are good until they fly.
struct SpatialIndex {
    /// Players do not jostle, so any number may stand on one spot. This lets a search pass over them cheaply.
    static constexpr float playerEntry = -1;

    explicit SpatialIndex(Box bounds)
        : units(bounds, tileSize), players(bounds, 8 * tileSize), villagers(bounds, 8 * tileSize),
          brutes(bounds, 8 * tileSize), largeBodies(bounds, 8 * tileSize), arrows(bounds, 8 * tileSize),
          hostileShots(bounds, 8 * tileSize), projectiles(bounds, 8 * tileSize) {}

    SpatialGrid units;            ///< All of them. The radius of a player's entry is playerEntry.
    SpatialGrid players;          ///< And dummies. Thousands of monsters ask for these few, so they have a coarse grid.
    SpatialGrid villagers;        ///< Few too, and so as coarse.
    SpatialGrid brutes;           ///< Those of the wave.
    SpatialGrid largeBodies;      ///< Those over smallRadius, each with its radius.
    SpatialGrid arrows;           ///< Shots at monsters, by their rows in World::projectiles.
    SpatialGrid hostileShots;     ///< Monsters' shots and marks, in the same way.
    SpatialGrid projectiles;      ///< All of them, in the same way.
    std::vector<PlayerId> fallen; ///< The players who are down, in order.
    std::vector<SpatialGrid::Entry> playerList, scratch; ///< For rebuilding the coarse grids.
};

/// When and where a player who is down comes back, unless a friend revives them first. The mode sets it.
struct RespawnRule {
    float seconds = 0;
    bool atTownCentre = false; ///< Or else at the map's player spawns.
};

/// Everything in a match, as plain data. The functions of this folder change it, and behaviours only read it.
struct World {
    World(const Rulebook& rulebook, const Grid& ground, std::uint64_t matchSeed);

    /// Widens `indexSlack` for a unit that can go so many pixels a second.
    void allowForSpeed(float speed);

    const Rulebook& book;
    const Rules& rules;
    std::uint64_t seed; ///< Of the match. Waves and offers follow from it alone, so that a resumed match has the same.
    Tick now{};
    Grid grid;
    Random random;
    Standing standing;
    RespawnRule respawn;
    std::vector<Vec2> playerSpawns;
    std::vector<Vec2> lairs;

    Table<Unit> units;
    std::vector<UnitDetails> details; ///< By the index of a unit's handle.
    Structures structures;
    Table<Projectile> projectiles;
    std::vector<Player> players; ///< In order of id.
    std::vector<VillagerName> villagerNames;
    std::vector<ShelteredVillager> shelteredVillagers;
    std::vector<Captive> captives;
    std::vector<Stump> stumps;
    HordeMemory memory;
    std::vector<UnitHandle> affected;  ///< Units with a status effect.
    std::vector<UnitHandle> newcomers; ///< Spawned, and not yet given a mind.
    std::vector<UnitHandle> shovers;   ///< Players, dummies and large bodies, which crowds make way for.
    std::vector<UnitHandle> villagers;
    std::vector<UnitHandle> waveBrutes; ///< Whom rangers escort.
    int creatures = 0;
    int minions = 0;      ///< The creatures that were summoned.
    int waveMonsters = 0; ///< Living monsters of tonight's wave.
    UnitHandle boss;      ///< Of tonight's wave.
    /// How much tougher the team's size makes tonight's monsters. Their damage to buildings, and that of towers and
    /// traps to them, grow by the same factor, so that a fort counts for as much with eight players as with one.
    float teamToughness = 1;
    /// The kinds that come at night as a boss and never otherwise. One of them is a boss outside a wave too.
    std::bitset<maxTableRows> bossKinds;
    /// An upper bound on how far a unit walks or is pushed from its entry in the spatial index within one tick.
    float indexSlack = 0;
    float widestBody = smallRadius; ///< The largest radius in the spatial index.
    std::uint32_t serialsGiven = 0;

    SpatialIndex index;
    PositionHistory history;
    TickEvents events;

    [[nodiscard]] Serial nextSerial() { return Serial{++serialsGiven}; }
    [[nodiscard]] UnitDetails& detailsOf(const Unit& unit) { return details[unit.handle.index]; }
    [[nodiscard]] const UnitDetails& detailsOf(const Unit& unit) const { return details[unit.handle.index]; }
    void setMaxHealth(Unit& unit, float health);
    /// None if the unit has gone, or is dead, down or away.
    [[nodiscard]] const Unit* present(UnitHandle handle) const {
        const Unit* unit = units.find(handle);
        return unit != nullptr && unit->present ? unit : nullptr;
    }
    [[nodiscard]] Player* player(PlayerId id);
    [[nodiscard]] const Player* player(PlayerId id) const;
};

/// Whether crowds make way for it: players, dummies and large bodies.
[[nodiscard]] inline bool shoves(const Unit& unit) { return unit.isPlayer() || unit.radius > smallRadius; }

/// Units and projectiles share the range of UnitSighting::index.
constexpr std::uint32_t sightingIndex(UnitHandle handle) { return 2 * handle.index; }
constexpr std::uint32_t sightingIndex(Handle<Projectile> handle) { return 2 * handle.index + 1; }

/// How much to widen a search of the spatial index, to find all who were in an area so many ticks ago.
[[nodiscard]] inline float rewindSlack(const World& world, float ticksAgo) {
    return ticksAgo > 0 ? world.history.farthestSince(ticksAgo) + world.indexSlack : 0;
}

/// Which units a search is for.
enum class Among : std::uint8_t { All, NotPlayers };

/// Visits each present unit whose centre is in the area. `visit` must not spawn units.
template <class AnyWorld, class Visit>
void forEachUnitIn(AnyWorld& world, Box area, Visit visit, Among among = Among::All) {
    world.index.units.forEachAbout(area.grown(world.indexSlack), [&](const SpatialGrid::Entry& entry) {
        if (among == Among::NotPlayers && entry.radius == SpatialIndex::playerEntry) return;
        auto& unit = world.units[entry.row];
        if (unit.present && area.contains(unit.position)) visit(unit);
    });
}

/// The area, grown to hold the centre of each body that touches it. So a giant widens only the searches near it.
[[nodiscard]] Box grownByBodies(const World& world, Box area);

/// Brings the spatial index up to date, for a world that was arranged by hand.
void reindex(World& world);

/// Ends a tick: removes the units that have left, and indexes the rest for the next.
void removeDeadAndReindex(World& world, WorkerPool& workers);

/// Adds this tick's positions to the history that lag compensation rewinds through.
void recordPositions(World& world, WorkerPool& workers);

} // namespace stockade
