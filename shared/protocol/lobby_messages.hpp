#pragma once

#include "shared/world/ids.hpp"

#include <optional>
#include <string>
#include <vector>

// The messages of the lobby, and of the vote for the next map.
namespace stockade {

inline constexpr std::size_t maxBallotMaps = 64;

/// Whether a player in the lobby is ready for the match to begin.
struct LobbyReady {
    bool ready = true;
    bool bot = false; ///< Nobody is at the keys: it needs no moment's notice, and a vote does not wait for it.
};

struct MapVote {
    std::optional<std::uint8_t> row; ///< Of LobbyState::ballot. None takes the vote back.
};

struct BallotRow {
    std::string map; ///< Its name, and never its path.
    std::vector<PlayerId> voters;
    bool current = false; ///< The match is on this map.

    friend bool operator==(const BallotRow&, const BallotRow&) = default;
};

/// Each replaces the last. Until one comes, there is no lobby and no vote.
struct LobbyState {
    bool open = false; ///< The match waits for its players.
    std::optional<int> secondsLeft;
    std::vector<PlayerId> ready;
    PlayerId host = PlayerId::None; ///< Whose window runs the server.
    std::vector<BallotRow> ballot;  ///< Empty unless there is a vote now.

    friend bool operator==(const LobbyState&, const LobbyState&) = default;
};

} // namespace stockade
