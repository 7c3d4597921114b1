#include "server/match/saving.hpp"

#include "server/match/commands/upgrades.hpp"
#include "server/sim/horde/learning.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/trades.hpp"
#include "server/sim/village/village.hpp"
#include "shared/world/errors/bad_input.hpp"

namespace stockade {
namespace {

SavedThing savedUnit(const World& world, const Unit& unit) {
    const UnitDetails& own = world.detailsOf(unit);
    SavedThing thing{world.rules[unit.kind].name,
                     unit.position,
                     own.home,
                     unit.facing,
                     unit.health,
                     own.maxHealth,
                     unit.inWave,
                     own.load};
    thing.shootEvery = own.shootEvery;
    thing.strength = own.strength;
    thing.summoned = own.summoned;
    thing.duty = static_cast<int>(own.duty);
    if (unit.role == Role::Villager) thing.name = nameOf(world, unit);
    return thing;
}

bool restoreThing(World& world, KindId id, const SavedThing& thing) {
    const Kind& kind = world.rules[id];
    if (kind.role == Role::Player || kind.role == Role::Projectile) return false;
    if (thing.health <= 0) {
        const Ruin tree{id, Footprint::around(thing.position, kind.side)};
        // How long it has lain is not kept, so chance spreads the regrowing out.
        const float wait = world.book.village.regrowSeconds * world.random.fraction();
        if (kind.role == Role::Tree) world.stumps.push_back({tree, world.now + ticksIn(wait)});
    } else if (thing.indoors) {
        world.shelteredVillagers.push_back({id, thing.health, thing.name});
    } else if (kind.obstacle != Obstacle::None) {
        const Footprint footprint = Footprint::around(thing.position, kind.side);
        if (!isClear(world.grid, footprint)) return false;
        world.structures.setHealth(placeStructure(world, id, footprint.corner, thing.maxHealth), thing.health);
    } else {
        const auto spot = kind.flies ? world.grid.bounds().nearestTo(thing.position)
                                     : nearestFit(world.grid, thing.position, bodyOf(kind));
        if (!spot) return false;
        Unit& unit = spawn(world, {id, *spot, thing.facing, thing.health, thing.inWave, thing.name, thing.summoned});
        unit.setFlag(UnitFlag::Carrying, thing.wood > 0);
        UnitDetails& own = world.detailsOf(unit);
        own.home = thing.home;
        world.setMaxHealth(unit, thing.maxHealth);
        own.load = thing.wood;
        own.shootEvery = thing.shootEvery;
        own.strength = thing.strength;
        own.duty = static_cast<Duty>(std::clamp(thing.duty, 0, static_cast<int>(Duty::Guard)));
        unit.setFlag(UnitFlag::OnGuard,
                     own.duty == Duty::Guard && world.standing.errand && !world.standing.errand->alarmed);
    }
    return true;
}

std::vector<SavedTower> savedTowers(const World& world, std::span<const KnownTower> towers) {
    std::vector<SavedTower> saved;
    for (const KnownTower& tower : towers)
        saved.push_back({world.rules[tower.kind].name, tower.position, tower.certainty});
    return saved;
}

std::vector<KnownTower> knownTowers(const World& world, std::span<const SavedTower> saved) {
    std::vector<KnownTower> towers;
    for (const SavedTower& tower : saved) {
        if (const auto kind = world.rules.kindNamed(tower.kind))
            towers.push_back({*kind, world.grid.bounds().nearestTo(tower.position), tower.certainty});
    }
    return towers;
}

} // namespace

SavedPlayer saveOf(const World& world, const Player& player) {
    SavedPlayer saved{.id = player.id,
                      .name = player.name,
                      .computer = player.computer,
                      .position = player.motion.position,
                      .health = world.units.find(player.unit)->health,
                      .picksDue = player.picksDue,
                      .tally = player.tally,
                      .role = player.abilities.role ? world.rules[*player.abilities.role].name : "",
                      .abilityReadyAt = player.abilities.abilityReadyAt,
                      .lifeSpentOnNight = player.lifeSpentOnNight};
    for (const UpgradeId id : player.upgrades) saved.upgrades.push_back(world.rules[id].name);
    return saved;
}

Player& restorePlayer(World& world, const SavedPlayer& saved) {
    Player& player = seatPlayer(world, saved.name, saved.id);
    for (const std::string& name : saved.upgrades) {
        if (const auto upgrade = world.rules.upgradeNamed(name)) player.upgrades.push_back(*upgrade);
    }
    // An upgrade that the rules no longer have is picked again.
    player.picksDue = saved.picksDue + static_cast<int>(saved.upgrades.size() - player.upgrades.size());
    player.abilities.role = world.rules.roleNamed(saved.role);
    player.abilities.abilityReadyAt = saved.abilityReadyAt;
    player.lifeSpentOnNight = saved.lifeSpentOnNight;
    player.choseRole = true;
    equip(world, player);
    const Body body = world.units.find(player.unit)->body();
    standUp(world, player, nearestFit(world.grid, saved.position, body).value_or(player.motion.position), saved.health);
    if (saved.health <= 0) knockDown(world, player);
    player.computer = saved.computer;
    player.tally = saved.tally;
    setPlayerAway(world, player, !saved.computer);
    return player;
}

SavedMatch saveOf(const World& world) {
    const Standing& standing = world.standing;
    SavedMatch saved{world.now, standing.phase, standing.outcome, standing.phaseBegan, standing.night, standing.wood};
    for (const Structure& structure : world.structures) {
        saved.things.push_back({.kind = world.rules[structure.kind].name,
                                .position = structure.footprint.centre(),
                                .health = structure.health,
                                .maxHealth = structure.maxHealth});
    }
    for (const Unit& unit : world.units) {
        if (unit.present && unit.role != Role::Player) saved.things.push_back(savedUnit(world, unit));
    }
    std::vector<ShelteredVillager> indoors = world.shelteredVillagers;
    for (const Captive& captive : world.captives) indoors.push_back(captive.villager);
    for (const ShelteredVillager& sheltered : indoors) {
        saved.things.push_back({.kind = world.rules[sheltered.kind].name,
                                .health = sheltered.health,
                                .indoors = true,
                                .name = sheltered.name});
    }
    for (const Stump& stump : world.stumps) {
        saved.things.push_back({world.rules[stump.tree.kind].name, stump.tree.footprint.centre()});
    }
    for (const Player& player : world.players) saved.players.push_back(saveOf(world, player));
    saved.stone = standing.stone;
    saved.bell = standing.bell;
    for (const Trade& trade : standing.trades) saved.trades.push_back({world.rules[trade.kind].name, trade.wanted});
    saved.errand = standing.errand;
    const HordeMemory& memory = world.memory;
    saved.memory = {savedTowers(world, memory.towers), memory.deaths, memory.witnessedDeaths,
                    savedTowers(world, memory.witnessedTowers), memory.waveSize};
    return saved;
}

void restore(World& world, const SavedMatch& saved, std::vector<std::string>& warnings) {
    world.now = saved.tick;
    Standing& standing = world.standing;
    standing.phase = saved.phase;
    standing.outcome = saved.outcome;
    standing.phaseBegan = std::min(saved.phaseBegan, saved.tick);
    standing.night = saved.night;
    standing.wood = saved.wood;
    standing.stone = saved.stone;
    standing.bell = saved.bell;
    standing.errand = saved.errand;
    for (const SavedTrade& trade : saved.trades) {
        if (const auto kind = world.rules.kindNamed(trade.kind)) setWanted(world, *kind, trade.wanted);
    }
    const SavedMemory& memory = saved.memory;
    world.memory = {knownTowers(world, memory.towers), memory.deaths, memory.witnessedDeaths,
                    knownTowers(world, memory.witnessedTowers), memory.waveSize};
    refreshBelief(world);
    if (saved.phase == Phase::Over) standing.phaseEnds = saved.phaseBegan + ticksIn(world.book.summarySeconds);
    for (const SavedThing& thing : saved.things) {
        const auto kind = world.rules.kindNamed(thing.kind);
        if (!kind || !restoreThing(world, *kind, thing))
            warnings.push_back("a saved " + thing.kind + " could not be put back");
    }
    world.structures.reindex();
    for (const SavedPlayer& player : saved.players) {
        if (rowOf(player.id) >= maxPlayers || world.player(player.id) != nullptr) {
            throw BadInput("the save is damaged: a player's seat is out of range, or is taken twice");
        }
        restorePlayer(world, player);
    }
}

} // namespace stockade
