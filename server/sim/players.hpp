#pragma once

#include "server/sim/state/world.hpp"

// Players' characters: coming, acting, falling and returning.
namespace stockade {

[[nodiscard]] PlayerId lowestFreeSeat(const World& world);
/// The seat must be free. The reference holds until the next seating or unseating.
Player& seatPlayer(World& world, std::string name, PlayerId id);
void unseatPlayer(World& world, PlayerId id);
void setPlayerAway(World& world, Player& player, bool away);

/// One tick of movement and attacks.
void controlPlayer(World& world, Player& player, const PlayerInput& input, float rewindTicks);

/// With no stalker, the player is free again.
void setPinnedBy(World& world, Player& player, UnitHandle stalker);

/// The player stays down for the time that World::respawn gives.
void knockDown(World& world, Player& player);
void standUp(World& world, Player& player, Vec2 position, float health);

/// Where a player would return now, unless another stands there.
[[nodiscard]] Vec2 returnPlace(const World& world);
/// Brings back, at full health, the players whose time down is over.
void respawnPlayers(World& world);

} // namespace stockade
