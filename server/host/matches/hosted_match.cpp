#include "server/host/matches/hosted_match.hpp"

#include "server/sim/rules/rulebook.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds postPausePerGuest{4};

/// A dedicated server resumes a match at once, since its players are waiting to rejoin. A window's host has yet to
/// gather them.
bool beginsInLobby(const Settings& settings, const Match& match) {
    const Standing& standing = match.standing();
    return settings.lobby && standing.features.nights && standing.phase != Phase::Over &&
           (match.now() == Tick{} || settings.attached);
}

} // namespace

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
      clients(
          match, env.transport,
          {epoch, env.settings.name, plan.setup.level->name, env.settings.allowOverlay, env.settings.maxKbitPerSecond}),
      lobby(beginsInLobby(env.settings, match), env.settings.attached), ballot(env.settings, plan) {
    clients.replicator.offerMedia(*plan.setup.rulebook, match.mods());
}

void HostedMatch::stepPaused() { match.step({.commands = seats.takeCommands(), .paused = true}); }

bool HostedMatch::voting() const {
    return lobby.open() ? match.now() == Tick{} : match.standing().phase == Phase::Over;
}

std::optional<std::string> HostedMatch::mapVotedNext() const {
    return match.standing().phase == Phase::Over ? ballot.leader() : std::nullopt;
}

void HostedMatch::postLobbyState(Instant now, int guests) {
    if (now < postDue_ && posted_.open == lobby.open()) return;
    LobbyState state = lobby.state(now);
    if (voting()) state.ballot = ballot.rows();
    if (state == posted_) return;
    posted_ = std::move(state);
    postDue_ = now + guests * postPausePerGuest;
    clients.replicator.setBulletin(encodeFromServer(posted_));
}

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
