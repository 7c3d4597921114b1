#pragma once

#include "server/host/host_environment.hpp"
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

    Epoch epoch;
    bool resumed;
    MatchPlan plan;
    Match match;
    Pilots pilots; ///< A resumed match has those that it was saved with.
    std::vector<std::string> computerNames;
    Seats seats;
    MatchClients clients;
};

} // namespace stockade
