// All that enters a match from outside. The network, the pilots and the tests each fill a TickInput, and
// Match::step takes it, so a match is a pure function of its setup and its inputs.
#pragma once

#include "server/match/saved_match.hpp"
#include "shared/world/players/order.hpp"
#include "shared/world/players/player_movement.hpp"

namespace stockade {

inline constexpr int maxRewindTicks = 24; ///< 400 ms.

/// Seats a player. The seat must be free once the commands before this one have run.
struct Join {
    std::string name;
    std::optional<SavedPlayer> character; ///< The one that they had, if they have played in this match before.
};

/// Frees the seat. To keep the character in the world for a while, use SetAway.
struct Leave {};

/// Nothing sees or hurts a player who is away.
struct SetAway {
    bool away = true;
};

struct Rename {
    std::string name;
};

/// A change to a seat, or an order from its player. All but Join do nothing to an empty seat.
struct SeatCommand {
    PlayerId player = PlayerId::None;
    std::variant<Join, Leave, SetAway, Rename, Order> what;
};

/// One tick of a player's movement and attacks. A player with none in a tick stays exactly as they are, and one
/// with two moves twice: pacing is the caller's job.
struct SeatInput {
    PlayerId player = PlayerId::None;
    PlayerInput input;
    float rewindTicks = 0; ///< Blows and shots are judged against the world as it was so long ago.
};

struct TickInput {
    std::vector<SeatCommand> commands; ///< Run first, in order.
    std::vector<SeatInput> inputs;
    bool paused = false; ///< Only the commands run, and no time passes.
};

} // namespace stockade
