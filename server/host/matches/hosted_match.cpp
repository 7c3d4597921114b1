#include "server/host/matches/hosted_match.hpp"

#include "server/sim/rules/rulebook.hpp"

namespace stockade {

ReadyMatch newMatch(MatchPlan plan) {
    Match match = makeMatch(plan);
    return {std::move(plan), std::move(match)};
}

ReadyMatch resumedMatch(const MatchChoice& choice, const Save& save) {
    MatchPlan plan = planResumed(choice, save);
    Match match(plan.setup, save.match);
    plan.warnings.assign(match.warnings().begin(), match.warnings().end());
    return {.plan = std::move(plan),
            .match = std::move(match),
            .seats = save.seats,
            .absent = save.absent,
            .resumed = true};
}

HostedMatch::HostedMatch(ReadyMatch ready, Epoch number, const HostEnvironment& env)
    : epoch(number), resumed(ready.resumed), plan(std::move(ready.plan)), match(std::move(ready.match)), pilots(match),
      seats(match, ready.seats, std::move(ready.absent)),
      clients(match, env.transport,
              {epoch, env.settings.name, plan.setup.level->name, env.settings.allowOverlay,
               env.settings.maxKbitPerSecond}) {
    for (RosterEntry& entry : match.roster()) {
        if (entry.computer) computerNames.push_back(std::move(entry.name));
    }
}

void HostedMatch::stepPaused() { match.step({.commands = seats.takeCommands(), .paused = true}); }

Save HostedMatch::save() {
    stepPaused();
    return {.map = plan.map,
            .level = plan.setup.level,
            .rules = plan.setup.rulebook->text,
            .mode = plan.setup.mode,
            .difficulty = plan.setup.difficulty,
            .seed = plan.setup.seed,
            .match = match.save(),
            .seats = seats.saved(),
            .absent = {seats.absent().begin(), seats.absent().end()},
            .mods = match.mods()};
}

} // namespace stockade
