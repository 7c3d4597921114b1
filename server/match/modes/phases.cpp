#include "server/match/modes/phases.hpp"

namespace stockade {

void enterPhase(World& world, Phase phase) {
    world.standing.phase = phase;
    world.standing.phaseBegan = world.now;
    for (Player& player : world.players) player.ready = false;
}

void endMatch(World& world, Outcome outcome, std::string verdict) {
    enterPhase(world, Phase::Over);
    world.standing.outcome = outcome;
    world.standing.phaseEnds = world.now + ticksIn(world.book.summarySeconds);
    world.events.announcements.push_back({Announcement::Topic::End, std::move(verdict)});
}

} // namespace stockade
