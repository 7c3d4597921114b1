#include "server/sim/combat/seizures.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/village.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float passiveStruggle = 1.0F / 3; ///< The rate for a player who presses nothing.
constexpr int ticksImmune = ticksIn(6);     ///< After being freed, so that a pack cannot pin by turns.
constexpr float thrownOff = 80;

/// Gives whether the player is free.
bool struggle(World& world, Player& player) {
    Unit* stalker = world.units.find(player.pinnedBy);
    if (stalker == nullptr || !stalker->present || stalker->state != State::Pin || player.downUntil || player.away)
        return true;
    const auto lastHit = world.detailsOf(*stalker).lastHit;
    if (lastHit && *lastHit > player.pinnedAt) return true;

    const bool fighting = player.input.strike || player.input.shoot || player.input.dash;
    player.helped = world.now;
    player.revival += (fighting ? 1 : passiveStruggle) * tickSeconds / world.book.work.struggleSeconds;
    if (player.revival < 1) return false;
    const Unit& self = *world.units.find(player.unit);
    hurt(world, *stalker, {.knockBack = thrownOff}, attackerOf(self), self.position);
    return true;
}

/// Gives whether the captive is free.
bool stepCaptive(World& world, Captive& captive) {
    if (const Unit* wisp = world.present(captive.captor)) {
        captive.position = wisp->position;
        return false;
    }
    const ShelteredVillager& villager = captive.villager;
    const auto spot = nearestFit(world.grid, captive.position, bodyOf(world.rules[villager.kind]));
    if (!spot || !hasRoom(world)) return false;
    spawn(world, {.kind = villager.kind, .position = *spot, .health = villager.health, .name = villager.name});
    world.events.announcements.push_back({Announcement::Topic::Notice, villager.name + " is free", spot});
    return true;
}

} // namespace

void pin(World& world, const Unit& stalker, Player& player) {
    const bool justFreed = player.pinnedAt != Tick{} && world.now - player.pinnedAt < ticksImmune;
    if (player.abilities.pinned || justFreed || player.downUntil || player.away) return;
    setPinnedBy(world, player, stalker.handle);
    world.events.announcements.push_back(
        {Announcement::Topic::Seized, "A stalker has pinned " + player.name, player.motion.position});
}

void seize(World& world, Unit& wisp, Unit& villager) {
    const std::string name = nameOf(world, villager);
    world.captives.push_back({wisp.handle, wisp.position, {villager.kind, villager.health, name}});
    despawn(world, villager);
    wisp.setFlag(UnitFlag::Carrying, true);
    world.events.announcements.push_back(
        {Announcement::Topic::Seized, "A wisp is carrying " + name + " off", wisp.position});
}

void carryOff(World& world, Unit& wisp) {
    const auto captive = std::ranges::find(world.captives, wisp.handle, &Captive::captor);
    if (captive == world.captives.end()) return;
    world.events.announcements.push_back(
        {Announcement::Topic::Loss, captive->villager.name + " was taken into the dark", wisp.position});
    ++world.events.villagersTaken;
    world.captives.erase(captive);
    despawn(world, wisp);
}

void stepSeizures(World& world) {
    for (Player& player : world.players) {
        if (player.abilities.pinned && struggle(world, player)) setPinnedBy(world, player, {});
    }
    for (auto captive = world.captives.begin(); captive != world.captives.end();) {
        captive = stepCaptive(world, *captive) ? world.captives.erase(captive) : captive + 1;
    }
}

} // namespace stockade
