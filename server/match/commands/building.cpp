#include "server/match/commands/building.hpp"

#include "server/sim/spawning.hpp"
#include "server/sim/state/views.hpp"
#include "server/sim/village/trades.hpp"
#include "shared/world/players/placement.hpp"

#include <fmt/core.h>

#include <cctype>

namespace stockade {
namespace {

constexpr float minHealth = 0.01F;

void takeDown(World& world, const Structure& structure) {
    removeStructure(world, structure.handle);
    world.events.ruins.pop_back(); // Or the players would be alerted to it as a loss.
}

/// "a wall", "an altar" or "spikes".
std::string oneOf(const Kind& kind) {
    std::string noun = kind.title;
    if (noun.empty()) return "something";
    noun[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(noun[0])));
    if (noun.ends_with('s')) return noun;
    return (noun.find_first_of("aeiou") == 0 ? "an " : "a ") + noun;
}

} // namespace

OrderRefusal build(World& world, Player& player, BuildOrder order) {
    const Kind& kind = world.rules[order.kind];
    std::vector<UnitSighting> bystanders;
    if (world.grid.contains(order.corner)) {
        collectSightingsIn(world, grownByBodies(world, Footprint{order.corner, kind.side}.box()), bystanders);
    }
    const OwnCharacter own = characterOf(world, player);
    const Density noDensity;
    const Scene scene{
        world.now, world.rules, world.grid, world.standing, noDensity, world.structures.sightings(), bystanders,
        {},        {},          &own};
    if (const OrderRefusal refusal = whyNotBuild(scene, order)) return refusal;

    world.standing.wood -= kind.cost;
    world.standing.stone -= kind.stone;
    ++player.tally.built;
    // An improvement keeps the damage of what it replaces, so that it is no way to repair in the thick of a fight.
    float wounds = 0;
    if (const Structure* old = kind.improves ? world.structures.at(order.corner) : nullptr) {
        wounds = 1 - old->health / old->maxHealth;
        takeDown(world, *old);
    }
    Structure& built = placeStructure(world, order.kind, order.corner);
    if (wounds > 0) world.structures.setHealth(built, std::max(built.health * (1 - wounds), minHealth));
    staffNewBuilding(world, order.kind);
    return std::nullopt;
}

OrderRefusal demolish(World& world, const Player& player, DemolishOrder order) {
    if (world.standing.phase == Phase::Over) return "There is no building now";
    if (player.downUntil) return "You cannot build while down";
    const Structure* structure = world.structures.at(order.tile);
    if (structure == nullptr) return "Nothing is built here";
    const Kind& kind = world.rules[structure->kind];
    if (kind.cost <= 0 || structure->kind == world.book.village.townCentre) return "That cannot be taken down";
    if (structure->distanceTo(player.motion.position) > world.rules.player.buildReach) return "Too far away";

    const float share = world.book.work.refund * structure->health / structure->maxHealth;
    addToCount(
        world.standing.wood,
        std::floor(static_cast<float>(kind.cost + (kind.improves ? world.rules[*kind.improves].cost : 0)) * share));
    addToCount(world.standing.stone, std::floor(static_cast<float>(kind.stone) * share));
    world.events.announcements.push_back({Announcement::Topic::Demolished,
                                          fmt::format("{} demolished {}", player.name, oneOf(kind)),
                                          structure->footprint.centre()});
    takeDown(world, *structure);
    return std::nullopt;
}

} // namespace stockade
