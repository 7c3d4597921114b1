#include "server/sim/village/village.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/spawning.hpp"

namespace stockade {
namespace {

/// One a second: from the town centre, or from the sawmill if that has fallen meanwhile.
void releaseLodger(World& world) {
    if (world.shelteredVillagers.empty() || !hasRoom(world)) return;
    const VillageRules& village = world.book.village;
    const Structure* centre = townCentreOf(world);
    const Structure* sawmill = world.structures.nearestOfKind({}, village.sawmill);
    if (sawmill == nullptr) return;
    const ShelteredVillager& sheltered = world.shelteredVillagers.back();
    const Footprint door = (centre != nullptr ? centre : sawmill)->footprint;
    if (const auto spot = doorstep(world, door, bodyOf(world.rules[sheltered.kind]))) {
        spawn(world, {.kind = sheltered.kind, .position = *spot, .health = sheltered.health, .name = sheltered.name});
        world.shelteredVillagers.pop_back();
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

void unload(World& world, Unit& lumberjack) {
    int& wood = world.detailsOf(lumberjack).wood;
    addToCount(world.standing.wood, wood);
    wood = 0;
    lumberjack.setFlag(UnitFlag::Carrying, false);
}

void goIndoors(World& world, Unit& lumberjack) {
    world.shelteredVillagers.push_back({lumberjack.kind, lumberjack.health, nameOf(world, lumberjack)});
    despawn(world, lumberjack);
}

std::optional<Vec2> doorstep(const World& world, Footprint building, Body body) {
    return nearestFit(world.grid, {building.centre().x, building.box().max.y + body.radius + 4}, body);
}

void fillHouses(World& world) {
    if (countOf(world.now) % ticksPerSecond != 0) return;
    auto spareBeds = -std::ssize(world.villagerNames) - std::ssize(world.shelteredVillagers);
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

void stepVillage(World& world) {
    if (countOf(world.now) % ticksPerSecond != 0) return;
    releaseLodger(world);
    std::erase_if(world.stumps, [&](const Stump& stump) { return regrow(world, stump); });
}

} // namespace stockade
