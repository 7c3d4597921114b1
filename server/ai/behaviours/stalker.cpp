#include "server/ai/behaviours/stalker.hpp"

#include "server/ai/march.hpp"
#include "server/ai/travel.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/line_of_sight.hpp"

namespace stockade {
namespace {

constexpr int roamTriesPerTurn = 4;
constexpr float coverRetrySeconds = 0.5F;

Gait prowl(const StalkerRules& rules, float speed) { return {speed, SteeringLimits{speed, rules.turnRate, rules.lookAhead}}; }

const Unit* lookForPrey(const Stalker& self, const StalkerRules& rules, const Turn& turn) {
    const Vec2 eye = turn.self.position;
    const auto sees = [&](const Unit& player) {
        return within(eye, player.position, rules.sight) &&
               std::abs(turnBetween(turn.self.facing, angleOf(player.position - eye))) <= rules.cone / 2 &&
               hasLineOfSight(turn.world.grid, eye, player.position);
    };
    const Unit* current = turn.world.present(self.prey);
    return steadier(turn.self, current != nullptr && sees(*current) ? current : nullptr,
                    nearestPlayer(turn.world, turn.self, rules.sight, sees));
}

/// A player who could see it, wherever it is facing: it cannot heal, and is not hidden.
const Unit* findWatcher(const StalkerRules& rules, const Turn& turn) {
    return nearestPlayer(turn.world, turn.self, rules.safeDistance, [&](const Unit& player) {
        return hasLineOfSight(turn.world.grid, player.position, turn.self.position);
    });
}

/// Where the danger is: a watcher, or someone further off who has just hit it and still could.
std::optional<Vec2> findThreat(const StalkerRules& rules, const Turn& turn, const Unit* watcher) {
    if (watcher != nullptr) return watcher->position;
    const Vec2 attacker = turn.own.lastAttacker.position;
    const bool smarts = turn.own.lastHit && turn.world.now - *turn.own.lastHit < ticksIn(rules.searchSeconds);
    return smarts && hasLineOfSight(turn.world.grid, attacker, turn.self.position) ? std::optional(attacker)
                                                                                   : std::nullopt;
}

void remember(Stalker& self, const Turn& turn, const Unit* prey) {
    if (prey != nullptr) {
        const Player* player = turn.world.player(prey->player);
        const bool moving = player != nullptr && player->motion.velocity != Vec2{};
        self.lastSeen = {prey->position, moving ? angleOf(player->motion.velocity) : prey->facing};
        self.lookingSince.reset();
    } else if (turn.wasHit()) {
        const Vec2 attacker = turn.own.lastAttacker.position;
        self.lastSeen = {attacker, angleOf(attacker - turn.self.position)};
        self.lookingSince.reset();
    }
    self.prey = prey != nullptr ? prey->handle : UnitHandle{};
}

void roam(Stalker& self, const StalkerRules& rules, Turn& turn) {
    if (turn.self.state != State::Roam || turn.world.now >= self.roamUntil) self.roamGoal.reset();
    turn.become(State::Roam, "whole, with nobody in sight");
    for (int tries = 0; tries < roamTriesPerTurn && !self.roamGoal; ++tries) {
        // Later tries keep nearer home, so that it finds the few free points of a small cave too.
        const float reach =
            rules.roamRadius * std::sqrt(turn.own.random.fraction()) / static_cast<float>(1 + tries * tries);
        const Vec2 point = turn.own.home + directionOf(turn.own.random.between(0, 360)) * reach;
        if (within(point, turn.self.position, tileSize) || !canReach(turn, point)) continue;
        self.roamGoal = point;
        self.roamUntil = turn.world.now + ticksIn(rules.roamSeconds);
        turn.mind.journey.drop();
    }
    turn.stand();
    if (self.roamGoal && travel(turn, *self.roamGoal, prowl(rules, turn.kind().speed)) != Progress::Going)
        self.roamGoal.reset();
}

void hunt(const StalkerRules& rules, Turn& turn, const Unit& prey) {
    if (within(turn.self.position, prey.position, rules.reach)) {
        turn.become(State::Attack, "its prey is in reach");
        const float facing = turn.self.facing;
        turn.confront(prey.position);
        turn.face(turnToward(facing, turn.self.facing, rules.turnRate * turn.seconds));
        turn.strike(prey.handle, rules.blow);
        return;
    }
    turn.approachIn(State::Chase, distance(turn.self.position, prey.position) - rules.reach, "sees a player");
    const Gait gait = prowl(rules, turn.kind().speed);
    if (travel(turn, prey.position, gait) != Progress::Going) strainToward(turn, prey.position, gait);
}

void search(Stalker& self, const StalkerRules& rules, Turn& turn) {
    const char* reason = turn.wasHit() ? "was hit from out of sight" : "lost sight of its prey";
    turn.become(State::Search, self.cornered ? "cornered, it turns to fight" : reason);
    if (!self.lookingSince) {
        if (travel(turn, self.lastSeen->position, prowl(rules, turn.kind().speed)) == Progress::Going) return;
        self.lookingSince = turn.world.now;
    }
    turn.stand();
    turn.face(turnToward(turn.self.facing, self.lastSeen->heading, rules.searchTurnRate * turn.seconds));
    if (turn.world.now - *self.lookingSince >= ticksIn(rules.searchSeconds)) self.lastSeen.reset();
}

/// Straight away from the threat, or as nearly so as the walls allow. False if they allow nothing.
bool runFrom(const StalkerRules& rules, Turn& turn, Vec2 threat) {
    const Vec2 from = turn.self.position;
    for (const float swerve : {0.0F, 30.0F, -30.0F, 60.0F, -60.0F}) {
        const Vec2 ahead = from + directionOf(angleOf(from - threat) + swerve) * rules.lookAhead;
        if (!walkable(turn.world.grid, from, ahead, turn.self.body())) continue;
        strainToward(turn, ahead, prowl(rules, rules.fleeSpeed));
        return true;
    }
    return false;
}

void flee(Stalker& self, const StalkerRules& rules, Turn& turn, std::optional<Vec2> threat) {
    turn.become(State::Flee, "badly hurt");
    self.lastSeen.reset();
    Journey& journey = turn.mind.journey;
    const bool hasCover = journey.status == Journey::Status::Ready && !journey.waypoints.empty();
    const bool spoilt = threat && (!hasCover || hasLineOfSight(turn.world.grid, *threat, journey.waypoints.front()));
    if (spoilt && journey.status != Journey::Status::Waiting && turn.world.now >= self.coverAt) {
        self.coverAt = turn.world.now + ticksIn(coverRetrySeconds);
        journey.errand = {.purpose = Errand::Purpose::Cover, .threat = {*threat, rules.coverRadius}};
        turn.requestErrand();
    }
    const Progress progress = followJourney(turn, prowl(rules, rules.fleeSpeed));
    if (!threat || (progress == Progress::Going && !journey.waypoints.empty())) return;
    const bool ran = runFrom(rules, turn, *threat);
    self.cornered = !ran && journey.status == Journey::Status::Failed;
}

} // namespace

void Stalker::think(const StalkerRules& rules, Turn& turn) {
    const Unit* seen = lookForPrey(*this, rules, turn);
    remember(*this, turn, seen);

    const float missing = turn.kind().health - turn.self.health;
    const bool wounded = turn.self.health < rules.fleeBelow;
    const Unit* watcher = missing > 0 || wounded ? findWatcher(rules, turn) : nullptr;
    if (missing > 0 && watcher == nullptr) turn.act(Heal{std::min(rules.regeneration * turn.seconds, missing)});
    cornered = cornered && wounded && watcher != nullptr;
    if (cornered && !lastSeen) lastSeen = {watcher->position, angleOf(watcher->position - turn.self.position)};

    // A wounded stalker breaks off even in mid-attack; one that is cornered fights on.
    if (wounded && !cornered) {
        if (seen != nullptr && within(turn.self.position, seen->position, rules.reach)) turn.strike(prey, rules.blow);
        flee(*this, rules, turn, findThreat(rules, turn, watcher));
    } else if (seen != nullptr) {
        hunt(rules, turn, *seen);
    } else if (lastSeen) {
        search(*this, rules, turn);
    } else if (turn.self.inWave) {
        raid(turn, rules.blow);
    } else if (missing > 0) {
        turn.become(State::Recover, "hurt, with nobody to chase");
        turn.stand();
    } else {
        roam(*this, rules, turn);
    }
}

void Stalker::explain(const StalkerRules& rules, Sketch& sketch) const {
    if (!sketch.self.inWave) {
        const Vec2 home = sketch.world.detailsOf(sketch.self).home;
        sketch.rings(home, Sketch::Black);
        sketch.circle(home, rules.roamRadius, Sketch::Blue);
    }
    sketch.cone(rules.sight, rules.cone, Sketch::Yellow);
    sketch.range(rules.reach, Sketch::Red);
    sketch.target(prey, Sketch::Red);
    if (roamGoal && sketch.self.state == State::Roam) {
        sketch.spot(*roamGoal, Sketch::Aqua);
        sketch.countdown("new goal in", roamUntil);
    }
    if (lastSeen) sketch.spot(lastSeen->position, Sketch::Blue);
    if (lastSeen) sketch.note("player's heading", lastSeen->heading);
    if (lastSeen && lookingSince) sketch.countdown("gives up in", *lookingSince + ticksIn(rules.searchSeconds));
    if (sketch.self.state == State::Flee && !sketch.mind.journey.waypoints.empty()) {
        sketch.spot(sketch.mind.journey.waypoints.front(), Sketch::Blue);
    }
    sketch.note("cornered", cornered ? "yes" : "no");
}

} // namespace stockade
