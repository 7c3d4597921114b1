#pragma once

#include "server/host/matches/match_plan.hpp"
#include "server/host/sessions/seats.hpp"
#include "server/replicate/replicator.hpp"

namespace stockade {

/// A match that has been made, and that nobody has been let into yet.
struct ReadyMatch {
    MatchPlan plan;
    Match match;
    std::vector<SavedSeat> seats;
    bool resumed = false;
};

/// These throw BadInput.
[[nodiscard]] ReadyMatch newMatch(MatchPlan plan);
[[nodiscard]] ReadyMatch resumedMatch(const MatchChoice& choice, const Save& save);

/// A match, with all that lasts exactly as long as it does.
struct HostedMatch {
    HostedMatch(ReadyMatch ready, ServerTransport& transport, Venue venue);

    [[nodiscard]] Save save() const;

    MatchPlan plan;
    Match match;
    int allies; ///< A resumed match has those that it was saved with.
    Seats seats;
    Replicator replicator;
};

} // namespace stockade
