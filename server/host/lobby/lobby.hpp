// The lobby.
//
// Friends need time to gather, yet a server with no admin must not wait for ever on one who has walked away. So the
// match stands at its first tick while three countdowns race: a long one runs while anyone is ready, a shorter one
// while half are, and a brief one while all are. Each starts again if its condition lapses, and the first to end opens
// play. Bots alone wait for nothing. Where a player hosts, no countdown runs until that player is ready.
#pragma once

#include "shared/os/clock.hpp"
#include "shared/protocol/lobby_messages.hpp"

#include <array>
#include <map>

namespace stockade {

class Lobby {
public:
    static constexpr std::chrono::seconds anyReadyWait{90};
    static constexpr std::chrono::seconds halfReadyWait{30};
    static constexpr std::chrono::seconds allReadyWait{3};

    /// `hosted` says that the server belongs to a player's window.
    Lobby(bool open, bool hosted) : open_(open), hosted_(hosted) {}

    void enter(PlayerId player, bool host);
    void leave(PlayerId player) { players_.erase(player); }
    void answer(PlayerId player, LobbyReady answer);
    /// Runs the countdowns, and closes the lobby when one ends.
    void update(Instant now);
    void close() { open_ = false; }

    [[nodiscard]] bool open() const { return open_; }
    /// The players who are not bots.
    [[nodiscard]] int people() const;
    /// With no ballot.
    [[nodiscard]] LobbyState state(Instant now) const;

private:
    [[nodiscard]] std::optional<Instant> deadline() const;

    bool open_;
    bool hosted_;
    PlayerId host_ = PlayerId::None;
    std::map<PlayerId, LobbyReady> players_;
    std::array<std::optional<Instant>, 3> countdowns_; ///< When each ends, if it is running.
};

} // namespace stockade
