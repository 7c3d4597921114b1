#include "server/match/modes/versus.hpp"

#include "server/match/commands/upgrades.hpp"
#include "server/match/modes/phases.hpp"
#include "server/sim/players.hpp"

namespace stockade {
namespace {

/// None if the lead is shared, or nobody has scored.
const Player* leaderOf(const World& world) {
    const auto score = [](const Player& player) { return player.tally.score; };
    const auto best = std::ranges::max_element(world.players, {}, score);
    if (best == world.players.end() || score(*best) == 0) return nullptr;
    return std::ranges::count(world.players, score(*best), score) == 1 ? &*best : nullptr;
}

void setLimits(World& world) {
    Standing& standing = world.standing;
    standing.scoreLimit = world.book.versus.scoreLimit;
    if (standing.phase != Phase::Over) {
        standing.phaseEnds = standing.phaseBegan + ticksIn(world.book.versus.seconds);
    } else if (const Player* leader = leaderOf(world)) {
        standing.winner = leader->id;
    }
}

void scoreAndJudge(World& world) {
    Standing& standing = world.standing;
    if (standing.phase == Phase::Over) return;
    bool reached = false;
    for (const Death& death : world.events.deaths) {
        Player* fallen = world.player(world.units.find(death.unit)->player);
        Player* killer = world.player(death.killer.player);
        if (fallen == nullptr || killer == nullptr) continue;
        fallen->picksDue += world.book.versus.picksWhenDowned;
        dealOffers(world, *fallen);
        reached = ++killer->tally.score >= standing.scoreLimit || reached;
        world.events.announcements.push_back({Announcement::Topic::Notice, killer->name + " downed " + fallen->name});
    }
    if (!reached && world.now < *standing.phaseEnds) return;
    const Player* leader = leaderOf(world);
    standing.winner = leader != nullptr ? leader->id : PlayerId::None;
    endMatch(world, Outcome::Won, leader != nullptr ? leader->name + " wins" : "It is a draw");
}

} // namespace

void Versus::begin(World& world, int /*startNight*/) { setLimits(world); }

void Versus::resume(World& world, const SavedMatch& saved) {
    setLimits(world);
    monsters_.resume(world, saved);
}

void Versus::step(World& world, const WalkMaps& walkMaps) {
    scoreAndJudge(world);
    monsters_.step(world, walkMaps);
    respawnPlayers(world);
}

} // namespace stockade
