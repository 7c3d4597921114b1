#pragma once

#include "server/host/host_environment.hpp"
#include "server/host/lobby/lobby.hpp"
#include "server/host/lobby/map_ballot.hpp"
#include "server/host/matches/match_plan.hpp"
#include "server/host/sessions/seats.hpp"
#include "server/match/pilots.hpp"
#include "server/replicate/match_clients.hpp"

namespace stockade {

/// A match that has been made, and that nobody has been let into yet.
struct ReadyMatch {
    MatchPlan plan;
    Match match;
    std::vector<SavedSeat> seats;
    std::vector<AbsentPlayer> absent;
    bool resumed = false;
};

/// These throw BadInput.
[[nodiscard]] ReadyMatch newMatch(MatchPlan plan);
[[nodiscard]] ReadyMatch resumedMatch(const MatchChoice& choice, const Save& save);

/// A match, with all that lasts exactly as long as it does. Any thread may make one: nothing is sent until a client is
/// added.
struct HostedMatch {
    HostedMatch(ReadyMatch ready, Epoch number, const HostEnvironment& env);

    /// Runs the commands that are waiting, and lets no time pass.
    void stepPaused();
    /// The waiting commands run first, so that the match and its seats agree.
    [[nodiscard]] Save save();
    /// Whether votes for a map are taken now: in the lobby of a new match, and at the summary.
    [[nodiscard]] bool voting() const;
    /// The next map, if the players have chosen one at the summary.
    [[nodiscard]] std::optional<std::string> mapVotedNext() const;
    /// Tells the clients how the lobby and the vote stand, if that has changed. It is done less often as they grow.
    void postLobbyState(Instant now, int guests);

    Epoch epoch;
    bool resumed;
    MatchPlan plan;
    Match match;
    Pilots pilots; ///< A resumed match has those that it was saved with.
    Seats seats;
    MatchClients clients;
    Lobby lobby;
    MapBallot ballot;

private:
    LobbyState posted_;
    Instant postDue_ = Instant::min();
};

} // namespace stockade
