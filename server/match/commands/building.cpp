#include "server/match/commands/building.hpp"

#include "server/sim/spawning.hpp"
#include "server/sim/state/views.hpp"
#include "shared/world/players/placement.hpp"

namespace stockade {

OrderRefusal build(World& world, Player& player, BuildOrder order) {
    const Kind& kind = world.rules[order.kind];
    std::vector<UnitSighting> bystanders;
    if (world.grid.contains(order.corner)) {
        collectSightingsIn(world, Footprint{order.corner, kind.side}.box().grown(world.widestBody), bystanders);
    }
    const OwnCharacter own = characterOf(world, player);
    const Density noDensity;
    const Scene scene{world.now, world.rules, world.grid, world.standing, noDensity, {}, bystanders, {}, {}, &own};
    if (const OrderRefusal refusal = whyNotBuild(scene, order)) return refusal;

    world.standing.wood -= kind.cost;
    ++player.tally.built;
    placeStructure(world, order.kind, order.corner);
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
    addToCount(world.standing.wood, std::floor(static_cast<float>(kind.cost) * share));
    removeStructure(world, structure->handle);
    world.events.ruins.pop_back(); // Or the players would be alerted to it as a loss.
    return std::nullopt;
}

} // namespace stockade
