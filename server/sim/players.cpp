#include "server/sim/players.hpp"

#include "server/sim/cards/auras.hpp"
#include "server/sim/combat/weapons.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/village.hpp"
#include "server/sim/village/work.hpp"
#include "shared/math/angle.hpp"

#include <cassert>

namespace stockade {
namespace {

/// Makes the character show what its seat says.
void syncUnit(World& world, const Player& player) {
    Unit& unit = *world.units.find(player.unit);
    unit.position = player.motion.position;
    unit.facing = player.motion.facing;
    unit.present = !player.away && !player.downUntil;
    if (!unit.present) {
        unit.state = player.downUntil ? State::Down : State::Away;
    } else if (player.abilities.pinned) {
        unit.state = State::Pinned;
    } else if (player.motion.dashLeft > 0) {
        unit.state = State::Dash;
    } else {
        unit.state = player.motion.velocity == Vec2{} ? State::Idle : State::Walk;
    }
}

/// Before the town centre's door, or with none in the middle of the map.
Vec2 villageSquare(const World& world) {
    const Structure* centre = townCentreOf(world);
    if (centre == nullptr) return world.grid.bounds().centre();
    return {centre->footprint.centre().x, centre->footprint.box().max.y + tileSize};
}

Vec2 bestSpawnPoint(const World& world) {
    if (world.playerSpawns.empty()) return villageSquare(world);
    // The spawn with the most room keeps friends off each other's toes, and rivals out of each other's reach.
    Vec2 best;
    float mostRoom = -1;
    for (const Vec2 spot : world.playerSpawns) {
        float room = SpatialGrid::refused;
        for (auto other = world.players.begin(); other != world.players.end() && room > mostRoom; ++other) {
            if (!other->downUntil) room = std::min(room, lengthSquared(other->motion.position - spot));
        }
        if (room > mostRoom) best = spot;
        mostRoom = std::max(mostRoom, room);
    }
    return best;
}

Vec2 freeGroundNear(const World& world, Vec2 preferred) {
    return nearestFit(world.grid, preferred, bodyOf(world.rules[world.rules.player.kind])).value_or(preferred);
}

/// The spot itself, unless that would be on another player's toes.
Vec2 clearOfOthers(World& world, Vec2 spot) {
    const Body body = bodyOf(world.rules[world.rules.player.kind]);
    const auto standsThere = [&](const Player& other) { return within(other.motion.position, spot, body.radius); };
    if (std::none_of(world.players.begin(), world.players.end(), standsThere)) return spot;
    return slide(world.grid, spot, directionOf(world.random.between(0, 360)) * (3 * body.radius), body);
}

} // namespace

PlayerId lowestFreeSeat(const World& world) {
    std::size_t seat = 0;
    while (seat < world.players.size() && rowOf(world.players[seat].id) == seat) ++seat;
    return static_cast<PlayerId>(seat);
}

Player& seatPlayer(World& world, std::string name, PlayerId id) {
    assert(rowOf(id) < maxPlayers && world.player(id) == nullptr);
    const auto place = std::ranges::lower_bound(world.players, id, {}, &Player::id);
    const PlayerMotion motion{.position = clearOfOthers(world, freeGroundNear(world, bestSpawnPoint(world)))};
    Unit& unit = spawn(world, {.kind = world.rules.player.kind, .position = motion.position, .facing = motion.facing});
    unit.player = id;
    return *world.players.insert(place, {.id = id,
                                         .name = std::move(name),
                                         .unit = unit.handle,
                                         .motion = motion,
                                         .abilities = startingAbilities(world.rules)});
}

void unseatPlayer(World& world, PlayerId id) {
    const Player* player = world.player(id);
    if (player == nullptr) return;
    despawn(world, *world.units.find(player->unit));
    std::erase_if(world.players, [&](const Player& seat) { return seat.id == id; });
    // Whoever takes the seat next must not be credited with these.
    const auto disown = [&](Attacker& attacker) {
        attacker.player = attacker.player == id ? PlayerId::None : attacker.player;
    };
    for (Projectile& shot : world.projectiles) disown(shot.attacker);
    for (const UnitHandle handle : world.affected) disown(world.details[handle.index].effects.burner);
}

void setPlayerAway(World& world, Player& player, bool away) {
    player.away = away;
    player.input = {};
    stopWorking(world, player);
    syncUnit(world, player);
}

void controlPlayer(World& world, Player& player, const PlayerInput& input, float rewindTicks) {
    if (player.away || player.downUntil) return;
    const PlayerActions actions = stepPlayer(player.motion, input, player.abilities, world.rules, world.grid);
    player.input = input;
    syncUnit(world, player);
    Unit& unit = *world.units.find(player.unit);
    if (actions.dashed || player.motion.dashLeft > 0) stepDash(world, player);
    if (actions.struck) wield(world, unit, world.rules[player.abilities.strike], rewindTicks);
    if (actions.shot) wield(world, unit, world.rules[player.abilities.shoot], rewindTicks);
    if (input.use && !player.abilities.pinned && world.standing.phase != Phase::Over) {
        work(world, player);
    } else {
        stopWorking(world, player);
    }
}

void setPinnedBy(World& world, Player& player, UnitHandle stalker) {
    player.pinnedBy = stalker;
    player.pinnedAt = world.now;
    player.abilities.pinned = stalker != UnitHandle{};
    player.revival = 0;
    syncUnit(world, player);
}

void knockDown(World& world, Player& player) {
    player.downUntil = world.now + ticksIn(world.respawn.seconds);
    player.motion = {.position = player.motion.position, .facing = player.motion.facing};
    player.input = {};
    player.revival = 0;
    ++player.tally.deaths;
    stopWorking(world, player);
    world.units.find(player.unit)->health = 0;
    syncUnit(world, player);
}

void standUp(World& world, Player& player, Vec2 position, float health) {
    Unit& unit = *world.units.find(player.unit);
    unit.health = health;
    relocate(world, unit, position);
    player.downUntil.reset();
    player.revival = 0;
    syncUnit(world, player);
}

Vec2 returnPlace(const World& world) {
    return freeGroundNear(world, world.respawn.atTownCentre ? villageSquare(world) : bestSpawnPoint(world));
}

void respawnPlayers(World& world) {
    for (Player& player : world.players) {
        if (!player.downUntil || world.now < *player.downUntil) continue;
        standUp(world, player, clearOfOthers(world, returnPlace(world)), player.abilities.maxHealth);
    }
}

} // namespace stockade
