#include "server/sim/village/village.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/health.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/trades.hpp"

#include <utility>

namespace stockade {
namespace {

/// Not while the bell rings, and a lumberjack only once there is a sawmill. They leave by the town centre's door, or
/// by the sawmill's if that has fallen meanwhile.
void releaseLodger(World& world) {
    std::vector<ShelteredVillager>& lodgers = world.shelteredVillagers;
    if (lodgers.empty() || world.standing.bell || !hasRoom(world)) return;
    const Structure* sawmill = world.structures.nearestOfKind({}, world.book.village.sawmill);
    const Structure* centre = townCentreOf(world);
    const Structure* house = centre != nullptr ? centre : sawmill;
    const auto lodger = std::find_if(lodgers.rbegin(), lodgers.rend(), [&](const ShelteredVillager& villager) {
        return sawmill != nullptr || world.book.tuningOf<LumberjackRules>(villager.kind) == nullptr;
    });
    if (house == nullptr || lodger == lodgers.rend()) return;
    if (const auto spot = doorstep(world, house->footprint, bodyOf(world.rules[lodger->kind]))) {
        spawn(world, {.kind = lodger->kind, .position = *spot, .health = lodger->health, .name = lodger->name});
        lodgers.erase(std::next(lodger).base());
    }
}

bool regrow(World& world, const Stump& stump) {
    if (world.now < stump.regrowsAt) return false;
    if (!isClear(world.grid, stump.tree.footprint)) return true;
    // Trees do not spring up in front of people.
    bool watched = false;
    forEachUnitIn(world, stump.tree.footprint.box().grown(3 * tileSize), [&](const Unit&) { watched = true; });
    if (!watched) placeStructure(world, stump.tree.kind, stump.tree.footprint.corner);
    return !watched;
}

} // namespace

const Structure* townCentreOf(const World& world) {
    for (const StructureHandle handle : world.structures.buildings()) {
        const Structure* building = world.structures.find(handle);
        if (building->kind == world.book.village.townCentre) return building;
    }
    return nullptr;
}

std::string nameOf(const World& world, const Unit& unit) {
    const auto named = std::ranges::find(world.villagerNames, unit.serial, &VillagerName::serial);
    return named != world.villagerNames.end() ? named->name : "";
}

void chop(World& world, Structure& tree) {
    if (tree.health <= 1) {
        world.stumps.push_back({{tree.kind, tree.footprint}, world.now + ticksIn(world.book.village.regrowSeconds)});
    }
    damage(world, tree, 1);
}

float mend(World& world, Structure& structure) {
    const float stroke = world.book.work.repairHealth;
    const float mended = std::min(stroke, structure.maxHealth - structure.health);
    if (mended <= 0 || world.standing.wood <= 0) return 0;
    world.structures.setHealth(structure, mended < stroke ? structure.maxHealth
                                                          : changedHealth(structure.health, structure.healthCarry,
                                                                          mended, structure.maxHealth));
    --world.standing.wood;
    return mended;
}

void unload(World& world, Unit& villager) {
    const bool stone = world.book.tuningOf<QuarrierRules>(villager.kind) != nullptr;
    addToCount(stone ? world.standing.stone : world.standing.wood, std::exchange(world.detailsOf(villager).load, 0));
    villager.setFlag(UnitFlag::Carrying, false);
}

void goIndoors(World& world, Unit& villager) {
    unload(world, villager);
    world.shelteredVillagers.push_back({villager.kind, villager.health, nameOf(world, villager)});
    despawn(world, villager);
}

std::optional<Vec2> doorstep(const World& world, Footprint building, Body body) {
    return nearestFit(world.grid, {building.centre().x, building.box().max.y + body.radius + 4}, body);
}

void fillHouses(World& world) {
    if (countOf(world.now) % ticksPerSecond != 0) return;
    auto spareBeds =
        -std::ssize(world.shelteredVillagers) - std::ranges::count_if(world.villagers, [&](UnitHandle handle) {
            return world.book.tuningOf<WayfarerRules>(world.units.find(handle)->kind) == nullptr;
        });
    Structure* due = nullptr; // The newest house is preferred, since its builder is likely to be watching it.
    for (const StructureHandle handle : world.structures.buildings()) {
        Structure& building = *world.structures.find(handle);
        const auto* house = std::get_if<HouseRules>(&world.book.tunings[rowOf(building.kind)]);
        if (house == nullptr) continue;
        spareBeds += house->beds;
        if (world.now >= building.readyAt) due = &building;
    }
    if (spareBeds <= 0 || due == nullptr || !hasRoom(world)) return;
    due->readyAt = world.now + ticksIn(world.book.survival.arrivalSeconds);
    const KindId kind = std::get<HouseRules>(world.book.tunings[rowOf(due->kind)]).villager;
    if (const auto spot = doorstep(world, due->footprint, bodyOf(world.rules[kind]))) {
        const Unit& villager = spawn(world, {kind, *spot});
        world.events.announcements.push_back({.text = nameOf(world, villager) + " has come to live here"});
    }
}

void wakeVillage(World& world) {
    world.standing.bell = false;
    for (const UnitHandle handle : world.villagers) {
        Unit& villager = *world.units.find(handle);
        if (villager.present) heal(world, villager, world.detailsOf(villager).maxHealth);
    }
    for (ShelteredVillager& lodger : world.shelteredVillagers)
        lodger.health = std::max(lodger.health, world.rules[lodger.kind].health);
    for (const StructureHandle handle : world.structures.fixtures()) {
        Structure& fixture = *world.structures.find(handle);
        if (world.rules[fixture.kind].light > 0) world.structures.setHealth(fixture, fixture.maxHealth);
    }
}

void stepVillage(World& world) {
    if (countOf(world.now) % ticksPerSecond != 0) return;
    releaseLodger(world);
    staffTrades(world);
    std::erase_if(world.stumps, [&](const Stump& stump) { return regrow(world, stump); });
}

} // namespace stockade
