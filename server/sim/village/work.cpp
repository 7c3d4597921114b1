#include "server/sim/village/work.hpp"

#include "server/sim/players.hpp"
#include "server/sim/village/village.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/map/line_of_sight.hpp"

namespace stockade {
namespace {

/// Input comes in bursts, so a helper may miss a few ticks without having let go.
constexpr int helperGrace = 15;

Player* fallenFriend(World& world, const Player& player) {
    if (world.standing.features.rivals) return nullptr;
    const Vec2 here = player.motion.position;
    const float reach = world.rules.player.useReach + world.rules[world.rules.player.kind].radius;
    for (const PlayerId id : world.index.fallen) {
        Player* other = world.player(id);
        if (other == nullptr || !other->downUntil || other->away || !within(other->motion.position, here, reach))
            continue;
        if (hasLineOfSight(world.grid, here, other->motion.position)) return other;
    }
    return nullptr;
}

void revive(World& world, Player& helper, Player& fallen) {
    const WorkRules& rules = world.book.work;
    fallen.helped = world.now;
    fallen.revival += helper.workRate * tickSeconds / rules.reviveSeconds;
    if (fallen.revival < 1) return;
    standUp(world, fallen, fallen.motion.position, fallen.abilities.maxHealth * rules.reviveHealth);
    ++helper.tally.revives;
    world.events.announcements.push_back(
        {Announcement::Topic::Revived, helper.name + " revived " + fallen.name, fallen.motion.position});
}

/// Of the structures within reach that `accept(structure)`, the one that is nearest to just ahead of the player.
template <class Accept>
Structure* structureAtHand(World& world, const Player& player, Accept accept) {
    const Vec2 here = player.motion.position;
    const Vec2 ahead = here + directionOf(player.motion.facing) * (tileSize / 2);
    const float reach = world.rules.player.useReach;
    Structure* best = nullptr;
    for (int y = tileAt(here.y - reach); y <= tileAt(here.y + reach); ++y) {
        for (int x = tileAt(here.x - reach); x <= tileAt(here.x + reach); ++x) {
            Structure* structure = world.structures.at({x, y});
            if (structure == nullptr || structure->distanceTo(here) > reach || !accept(*structure)) continue;
            if (best == nullptr || structure->distanceTo(ahead) < best->distanceTo(ahead)) best = structure;
        }
    }
    return best;
}

bool isTree(const Structure& structure) { return structure.obstacle == Obstacle::Tree; }

bool needsRepair(const Structure& structure) { return !isTree(structure) && structure.health < structure.maxHealth; }

/// Gives whether this tick ends a stroke of the tool.
bool swing(World& world, Player& player, float seconds) {
    Unit& unit = *world.units.find(player.unit);
    unit.setFlag(UnitFlag::Working, true);
    player.stroke += player.workRate * tickSeconds / seconds;
    if (player.stroke < 1) return false;
    player.stroke = std::fmod(player.stroke, 1.0F);
    unit.countAttack();
    return true;
}

} // namespace

void work(World& world, Player& player) {
    const WorkRules& rules = world.book.work;
    if (Player* fallen = fallenFriend(world, player)) {
        stopWorking(world, player);
        revive(world, player, *fallen);
        return;
    }
    const auto isQuarry = [&](const Structure& structure) { return structure.kind == world.book.village.quarry; };
    const bool fighting = player.input.strike || player.input.shoot;
    Structure* damaged = fighting ? nullptr : structureAtHand(world, player, needsRepair);
    if (damaged != nullptr && world.standing.wood > 0) {
        if (swing(world, player, rules.repairSeconds))
            addToCount(player.tally.repaired, std::round(mend(world, *damaged)));
    } else if (!fighting && structureAtHand(world, player, isQuarry) != nullptr) {
        if (swing(world, player, rules.hewSeconds)) addToCount(world.standing.stone, 1);
    } else if (Structure* tree = fighting ? nullptr : structureAtHand(world, player, isTree)) {
        if (!swing(world, player, rules.chopSeconds)) return;
        chop(world, *tree);
        addToCount(world.standing.wood, 1);
        ++player.tally.wood;
    } else {
        stopWorking(world, player);
    }
}

void stopWorking(World& world, Player& player) {
    player.stroke = 0;
    world.units.find(player.unit)->setFlag(UnitFlag::Working, false);
}

void decayRevivals(World& world) {
    for (Player& player : world.players) {
        if (player.revival == 0 || world.now - player.helped <= helperGrace) continue;
        player.revival = std::max(player.revival - tickSeconds / world.book.work.reviveSeconds, 0.0F);
    }
}

} // namespace stockade
