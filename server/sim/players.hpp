#pragma once

#include "server/sim/state/world.hpp"

// Players' characters: coming, acting, falling and returning.
namespace stockade {

/// Takes the lowest free seat unless one is named. The reference holds until the next seating or unseating.
Player& seatPlayer(World& world, std::string name, PlayerId id = PlayerId::None);
void unseatPlayer(World& world, PlayerId id);
void setPlayerAway(World& world, Player& player, bool away);

/// One tick of movement and attacks.
void controlPlayer(World& world, Player& player, const PlayerInput& input, float rewindTicks);

/// For HuntRules::playerReturnSeconds, unless the mode sets Player::downUntil otherwise.
void knockDown(World& world, Player& player);
void standUp(World& world, Player& player, Vec2 position, float health);

/// Brings back, whole, those whose time down is over: in survival at the town centre, and otherwise at a spawn.
void respawnPlayers(World& world);

} // namespace stockade
