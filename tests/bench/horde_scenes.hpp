#pragma once

#include "server/match/match.hpp"

namespace stockade {

/// The mixed horde: 70% swarmlings and 5% each of the six thinking monsters, one to six tiles of open ground with 5%
/// rock, hunting four computer players.
[[nodiscard]] MatchSetup mixedHorde(int creatures);

/// Swarmlings on such ground round a town centre, inside two rings of walls that they cannot wear down.
[[nodiscard]] MatchSetup siege(int swarmlings);
/// The middle of the north side of a siege's outer ring, where the press is hardest.
[[nodiscard]] Tile siegeFront(const Grid& grid);

} // namespace stockade
