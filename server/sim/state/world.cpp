#include "server/sim/state/world.hpp"

#include <utility>

namespace stockade {
namespace {

/// Units drift slowly, so putting their rows in map order this often keeps neighbours near in memory.
constexpr std::uint32_t ticksBetweenSorts = 64;

/// What a step can add to a unit's own movement: the push of a crowd, and a shove or a knock-back.
constexpr float maxPushed = 16;
constexpr float minIndexSlack = 24;

float topSpeedOf(const Kind& kind, const Tuning& tuning) {
    if (const auto* stalker = std::get_if<StalkerRules>(&tuning))
        return std::max({kind.speed, stalker->fleeSpeed, stalker->rushSpeed, stalker->boltSpeed});
    if (const auto* ranger = std::get_if<RangerRules>(&tuning)) return std::max(kind.speed, ranger->dodgeSpeed);
    if (const auto* brute = std::get_if<BruteRules>(&tuning)) return std::max(kind.speed, brute->wanderSpeed);
    if (const auto* man = std::get_if<LumberjackRules>(&tuning)) return std::max(kind.speed, man->panic.speed);
    if (const auto* man = std::get_if<QuarrierRules>(&tuning)) return std::max(kind.speed, man->panic.speed);
    if (const auto* man = std::get_if<MasonRules>(&tuning)) return std::max(kind.speed, man->panic.speed);
    if (const auto* scout = std::get_if<ScoutRules>(&tuning)) return std::max(kind.speed, scout->runSpeed);
    if (const auto* wisp = std::get_if<WispRules>(&tuning)) return std::max(kind.speed, wisp->carrySpeed);
    if (const auto* lord = std::get_if<WarlordRules>(&tuning)) {
        return std::max(kind.speed * lord->boss.fury, lord->chargeSpeed);
    }
    if (const auto* elder = std::get_if<ElderRules>(&tuning)) return kind.speed * elder->boss.fury;
    if (const auto* serpent = std::get_if<SerpentRules>(&tuning))
        return std::max({kind.speed * serpent->boss.fury, serpent->swimSpeed, serpent->chaseSpeed});
    if (const auto* hag = std::get_if<HagRules>(&tuning)) return std::max(kind.speed * hag->boss.fury, hag->lureSpeed);
    return kind.role == Role::Projectile ? 0 : kind.speed;
}

std::bitset<maxTableRows> bossKindsIn(const SurvivalRules& survival) {
    std::bitset<maxTableRows> leading;
    std::bitset<maxTableRows> ordinary;
    for (const NightRules& night : survival.nights) {
        if (night.boss) leading.set(rowOf(*night.boss));
        for (const Band band : night.bands) ordinary.set(rowOf(band.kind));
    }
    for (const LandRules& land : survival.lands) leading.set(rowOf(land.boss));
    return leading & ~ordinary;
}

void removeLeavers(World& world) {
    for (const UnitHandle handle : world.events.leavers) {
        const Unit& unit = *world.units.find(handle);
        world.events.departures.push_back({unit.serial, sightingIndex(handle), unit.health <= 0});
        if (unit.role == Role::Villager) {
            std::erase_if(world.villagerNames, [&](const VillagerName& name) { return name.serial == unit.serial; });
        }
        if (shoves(unit)) std::erase(world.shovers, handle);
        world.units.remove(handle);
    }
    world.events.leavers.clear();
    world.events.displaced.clear();
    world.events.deaths.clear();
    world.events.ruins.clear();
    world.events.villagersTaken = 0;
}

void indexUnits(World& world, WorkerPool& workers) {
    const auto entryAt = [&](std::size_t row) {
        const Unit& unit = world.units[row];
        const float jostles = unit.flies || shoves(unit) ? 0 : unit.radius;
        return SpatialGrid::Entry{unit.position, jostles, static_cast<std::uint32_t>(row)};
    };
    world.index.units.rebuild(world.units.size(), entryAt, workers);
}

void indexPeopleAndArrows(World& world) {
    SpatialIndex& index = world.index;
    const auto list = [&](std::vector<SpatialGrid::Entry>& entries, UnitHandle handle) {
        const auto row = static_cast<std::uint32_t>(world.units.rowOf(handle));
        entries.push_back({.position = world.units[row].position, .row = row});
    };
    index.playerList.clear();
    for (const UnitHandle handle : world.shovers) {
        if (world.units.find(handle)->isPlayer()) list(index.playerList, handle);
    }
    index.players.rebuild(index.playerList);

    const auto rebuild = [&](SpatialGrid& grid, std::vector<UnitHandle>& handles) {
        index.scratch.clear();
        std::erase_if(handles, [&](UnitHandle handle) { return !world.units.holds(handle); });
        for (const UnitHandle handle : handles) list(index.scratch, handle);
        grid.rebuild(index.scratch);
    };
    rebuild(index.villagers, world.villagers);
    rebuild(index.brutes, world.waveBrutes);

    index.scratch.clear();
    for (std::uint32_t row = 0; row < world.projectiles.size(); ++row) {
        const Projectile& shot = world.projectiles[row];
        if (!shot.attacker.monster && shot.fuse == 0) index.scratch.push_back({.position = shot.position, .row = row});
    }
    index.arrows.rebuild(index.scratch);
    index.projectiles.rebuild(world.projectiles.size(), [&](std::size_t row) {
        return SpatialGrid::Entry{.position = world.projectiles[row].position, .row = static_cast<std::uint32_t>(row)};
    });
}

} // namespace

World::World(const Rulebook& rulebook, const Grid& ground, std::uint64_t matchSeed)
    : book(rulebook), rules(rulebook.rules), seed(matchSeed), grid(ground), random(matchSeed), structures(ground),
      bossKinds(bossKindsIn(rulebook.survival)), indexSlack(minIndexSlack), index(ground.bounds()) {
    allowForSpeed(rules.player.dashSpeed);
    for (std::size_t row = 0; row < book.tunings.size(); ++row) {
        allowForSpeed(topSpeedOf(rules.kinds[row], book.tunings[row]));
    }
}

void World::allowForSpeed(float speed) { indexSlack = std::max(indexSlack, speed / ticksPerSecond + maxPushed); }

const Player* World::player(PlayerId id) const {
    const auto found = std::lower_bound(players.begin(), players.end(), id,
                                        [](const Player& seat, PlayerId wanted) { return seat.id < wanted; });
    return found != players.end() && found->id == id ? &*found : nullptr;
}

Player* World::player(PlayerId id) { return const_cast<Player*>(std::as_const(*this).player(id)); }

void reindex(World& world) {
    WorkerPool alone(1);
    indexUnits(world, alone);
    indexPeopleAndArrows(world);
    world.structures.reindex();
}

void removeDeadAndReindex(World& world, WorkerPool& workers) {
    removeLeavers(world);
    indexUnits(world, workers);
    if (countOf(world.now) % ticksBetweenSorts == 0) {
        world.units.reorder([&](std::size_t row) { return world.index.units.entries()[row].row; });
        world.index.units.renumber();
    }
    indexPeopleAndArrows(world);
    world.structures.reindex();
}

void recordPositions(World& world, WorkerPool& workers) {
    // Computer players have no lag to compensate for.
    if (std::any_of(world.players.begin(), world.players.end(), [](const Player& seat) { return !seat.computer; })) {
        world.history.record(world.units, world.now, workers);
    }
}

} // namespace stockade
