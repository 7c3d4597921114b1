#include "server/sim/state/state_hash.hpp"

namespace stockade {
namespace {

void addPlayer(StateHash& hash, const Player& player) {
    hash.add(player.id, player.away, player.ready, player.downUntil, player.revival, player.stroke, player.pinnedBy);
    hash.add(player.motion.velocity, player.upgrades, player.offers, player.picksDue, player.abilities.role,
             player.abilities.abilityReadyAt);
    const Tally& tally = player.tally;
    hash.add(tally.score, tally.kills, tally.deaths, tally.damage, tally.wood, tally.built, tally.repaired,
             tally.revives);
}

} // namespace

void addWorld(StateHash& hash, const World& world) {
    const Standing& standing = world.standing;
    hash.add(world.now, world.random, standing.phase, standing.outcome, standing.night, standing.phaseEnds,
             standing.wood);
    hash.add(standing.stone, standing.bell, standing.pace, standing.stress, world.memory.belief.danger.cells);
    if (const auto& errand = standing.errand) hash.add(errand->outcome, errand->place, errand->progress);
    for (const Unit& unit : world.units) {
        hash.add(unit.serial, unit.kind, unit.position, unit.facing, unit.health, unit.state);
        hash.add(unit.heading, unit.speed, unit.pace, unit.flags, world.detailsOf(unit).load);
    }
    for (const Structure& thing : world.structures) {
        hash.add(thing.serial, thing.kind, thing.footprint.corner, thing.health, thing.readyAt);
    }
    for (const Projectile& shot : world.projectiles) hash.add(shot.serial, shot.kind, shot.position, shot.range);
    for (const Player& player : world.players) addPlayer(hash, player);
}

} // namespace stockade
