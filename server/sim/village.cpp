#include "server/sim/village.hpp"

#include "server/sim/combat.hpp"
#include "server/sim/spawning.hpp"

namespace stockade {
namespace {

/// One a second: from the town centre, or from the sawmill if that has fallen meanwhile.
void releaseLodger(World& world) {
    if (world.lodgers.empty()) return;
    const VillageRules& village = world.book.village;
    const Structure* centre = world.structures.nearestOfKind({}, village.townCentre);
    const Structure* sawmill = world.structures.nearestOfKind({}, village.sawmill);
    if (sawmill == nullptr) return;
    const Lodger& lodger = world.lodgers.back();
    const Footprint door = (centre != nullptr ? centre : sawmill)->footprint;
    if (const auto spot = doorstep(world, door, bodyOf(world.rules[lodger.kind]))) {
        spawn(world, {.kind = lodger.kind, .position = *spot, .health = lodger.health, .name = lodger.name});
        world.lodgers.pop_back();
    }
}

bool regrow(World& world, const Stump& stump) {
    if (world.now < stump.regrowsAt) return false;
    if (!isClear(world.grid, stump.tree.footprint)) return true;
    // Trees do not spring up in front of people.
    bool watched = false;
    forEachUnitIn(world, stump.tree.footprint.box().grown(3 * tileSize), [&](const Unit&) { watched = true; });
    if (!watched) raise(world, stump.tree.kind, stump.tree.footprint.corner);
    return !watched;
}

} // namespace

void chop(World& world, Structure& tree) {
    if (tree.health <= 1) {
        world.stumps.push_back({{tree.kind, tree.footprint}, world.now + ticksIn(world.book.village.regrowSeconds)});
    }
    damage(world, tree, 1);
}

void unload(World& world, Unit& lumberjack) {
    int& wood = world.particularsOf(lumberjack).wood;
    world.standing.wood += wood;
    wood = 0;
    lumberjack.setMark(Mark::Carrying, false);
}

void goIndoors(World& world, Unit& lumberjack) {
    const auto named = std::find_if(world.villagerNames.begin(), world.villagerNames.end(),
                                    [&](const VillagerName& villager) { return villager.serial == lumberjack.serial; });
    world.lodgers.push_back(
        {lumberjack.kind, lumberjack.health, named != world.villagerNames.end() ? named->name : ""});
    dismiss(world, lumberjack);
}

bool isClaimed(const World& world, const Structure& tree, UnitHandle asker) {
    const Unit* claimant = world.present(tree.claimant);
    return claimant != nullptr && tree.claimant != asker && world.particularsOf(*claimant).claim == tree.handle;
}

std::optional<Vec2> doorstep(const World& world, Footprint building, Body body) {
    return nearestFit(world.grid, {building.centre().x, building.box().max.y + body.radius + 4}, body);
}

void tendVillage(World& world) {
    if (countOf(world.now) % ticksPerSecond != 0) return;
    releaseLodger(world);
    std::erase_if(world.stumps, [&](const Stump& stump) { return regrow(world, stump); });
}

} // namespace stockade
