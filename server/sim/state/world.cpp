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
        world.units.remove(handle);
    }
    if (!world.events.leavers.empty())
        std::erase_if(world.shovers, [&](UnitHandle handle) { return !world.units.holds(handle); });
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
        return SpatialGrid::Entry{unit.position, unit.role == Role::Player ? SpatialIndex::playerEntry : jostles,
                                  static_cast<std::uint32_t>(row)};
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
    index.scratch.clear();
    world.widestBody = smallRadius;
    for (const UnitHandle handle : world.shovers) {
        const Unit& unit = *world.units.find(handle);
        if (unit.isPlayer()) list(index.playerList, handle);
        if (unit.radius > smallRadius) index.scratch.push_back({.position = unit.position, .radius = unit.radius});
        world.widestBody = std::max(world.widestBody, unit.radius);
    }
    index.players.rebuild(index.playerList);
    index.fallen.clear();
    for (const Player& player : world.players) {
        if (player.downUntil) index.fallen.push_back(player.id);
    }
    index.largeBodies.rebuild(index.scratch);

    const auto rebuild = [&](SpatialGrid& grid, std::vector<UnitHandle>& handles) {
        index.scratch.clear();
        std::erase_if(handles, [&](UnitHandle handle) { return !world.units.holds(handle); });
        for (const UnitHandle handle : handles) list(index.scratch, handle);
        grid.rebuild(index.scratch);
    };
    rebuild(index.villagers, world.villagers);
    rebuild(index.brutes, world.waveBrutes);

    const auto indexShots = [&](SpatialGrid& grid, auto wanted) {
        index.scratch.clear();
        for (std::uint32_t row = 0; row < world.projectiles.size(); ++row) {
            const Projectile& shot = world.projectiles[row];
            if (wanted(shot)) index.scratch.push_back({.position = shot.position, .row = row});
        }
        grid.rebuild(index.scratch);
    };
    indexShots(index.arrows, [](const Projectile& shot) { return !shot.attacker.monster && shot.fuse == 0; });
    indexShots(index.hostileShots, [](const Projectile& shot) { return shot.attacker.monster; });
    indexShots(index.projectiles, [](const Projectile& /*shot*/) { return true; });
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

void World::setMaxHealth(Unit& unit, float health) {
    detailsOf(unit).maxHealth = health;
    unit.ownMaxHealth = health != rules[unit.kind].health;
}

const Player* World::player(PlayerId id) const {
    if (id == PlayerId::None) return nullptr;
    // Seats are filled from the lowest, so an id is usually its own index.
    if (rowOf(id) < players.size() && players[rowOf(id)].id == id) return &players[rowOf(id)];
    const auto found = std::lower_bound(players.begin(), players.end(), id,
                                        [](const Player& seat, PlayerId wanted) { return seat.id < wanted; });
    return found != players.end() && found->id == id ? &*found : nullptr;
}

Player* World::player(PlayerId id) { return const_cast<Player*>(std::as_const(*this).player(id)); }

Box grownByBodies(const World& world, Box area) {
    float widest = smallRadius;
    if (world.widestBody == smallRadius) return area.grown(widest);
    const Box loose = area.grown(world.indexSlack);
    world.index.largeBodies.forEachAbout(loose.grown(world.widestBody), [&](const SpatialGrid::Entry& body) {
        if (loose.grown(body.radius).contains(body.position)) widest = std::max(widest, body.radius);
    });
    return area.grown(widest);
}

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
