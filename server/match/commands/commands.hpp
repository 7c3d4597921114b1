#pragma once

#include "server/match/modes/game_mode.hpp"
#include "server/match/tick_input.hpp"

// The first two stages of a tick: what players and their connections ask of the match.

namespace stockade {

/// Joins, leaves and orders, one by one. An order that is refused is answered with an announcement to its player.
void runCommands(World& world, const GameMode& mode, std::span<const SeatCommand> commands);

/// Moves players, and lets them attack and work.
void runPlayerInputs(World& world, std::span<const SeatInput> inputs);

} // namespace stockade
