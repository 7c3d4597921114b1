#include "server/host/matches/hosted_match.hpp"

#include "server/sim/rulebook.hpp"

#include <algorithm>

namespace stockade {

ReadyMatch newMatch(MatchPlan plan) {
    Match match = makeMatch(plan);
    return {std::move(plan), std::move(match)};
}

ReadyMatch resumedMatch(const MatchChoice& choice, const Save& save) {
    MatchPlan plan = planResumed(choice, save);
    Match match(plan.setup, save.match);
    return {.plan = std::move(plan), .match = std::move(match), .seats = save.seats, .resumed = true};
}

HostedMatch::HostedMatch(ReadyMatch ready, ServerTransport& transport, Venue venue)
    : plan(std::move(ready.plan)), match(std::move(ready.match)),
      allies(static_cast<int>(std::ranges::count_if(match.roster(), &RosterEntry::computer))),
      seats(match, ready.seats), replicator(match, transport, std::move(venue)) {}

Save HostedMatch::save() const {
    return {.map = plan.map,
            .level = plan.setup.level,
            .rules = plan.setup.rulebook->text,
            .mode = plan.setup.mode,
            .difficulty = plan.setup.difficulty,
            .seed = plan.setup.seed,
            .match = match.save(),
            .seats = seats.saved()};
}

} // namespace stockade
