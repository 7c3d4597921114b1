// The stalker roams near its home, and hunts a player who comes into its cone of vision. When it loses sight of them it
// searches their last known position. Badly hurt, it flees to cover and heals there, unless it is cornered.
// In a wave, or guarding an errand, it is quicker and has the further cunning of skills/ambush.hpp.
#include "server/ai/behaviours/stalker.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr int roamTriesPerThought = 4;
constexpr float coverRetrySeconds = 0.5F;

const Unit* lookForPrey(const Stalker& stalker, const StalkerRules& rules, const Senses& senses) {
    const auto sees = [&](const Unit& player) { return isInCone(rules, senses, player.position); };
    const Unit* current = senses.find(stalker.prey);
    return stickyTarget(senses.self, current != nullptr && sees(*current) ? current : nullptr,
                        senses.nearestPlayer(rules.sight, sees));
}

/// A near player with a line of sight to it, whichever way either faces. While there is one, it cannot heal.
const Unit* findWatcher(const StalkerRules& rules, const Senses& senses) {
    return senses.nearestPlayer(rules.safeDistance,
                                [&](const Unit& player) { return senses.isVisibleFrom(player.position); });
}

/// Where the danger is: a watcher, or someone further off who has just hit it and still could.
std::optional<Vec2> findThreat(const StalkerRules& rules, const Senses& senses, const Unit* watcher) {
    if (watcher != nullptr) return watcher->position;
    const Vec2 attacker = senses.lastHitFrom();
    // A tower shoots over any cover, so only distance helps.
    if (isCunning(rules, senses) && senses.wasHitWithin(rules.searchSeconds)) return attacker;
    const bool stillExposed = senses.wasHitWithin(rules.searchSeconds) && senses.isVisibleFrom(attacker);
    return stillExposed ? std::optional(attacker) : std::nullopt;
}

void remember(Stalker& stalker, const Senses& senses, const Unit* prey) {
    if (prey != nullptr) {
        stalker.lastSeen = {prey->position, senses.courseOf(*prey)};
        stalker.lookingSince.reset();
    } else if (senses.wasHit() && (!senses.self.inWave || senses.isVisibleFrom(senses.lastHitFrom()))) {
        const Vec2 attacker = senses.lastHitFrom();
        stalker.lastSeen = {attacker, angleOf(attacker - senses.self.position)};
        stalker.lookingSince.reset();
    }
    stalker.prey = handleOf(prey);
}

void roam(Stalker& stalker, const StalkerRules& rules, const Senses& senses, Intent& intent) {
    if (intent.state() != State::Roam || senses.now() >= stalker.roamUntil) stalker.roamGoal.reset();
    intent.become(State::Roam, "whole, with nobody in sight");
    for (int tries = 0; tries < roamTriesPerThought && !stalker.roamGoal; ++tries) {
        // Later tries keep nearer home, so that it finds the few free points of a small cave too.
        const float reach =
            rules.roamRadius * std::sqrt(intent.mind.random.fraction()) / static_cast<float>(1 + tries * tries);
        const Vec2 point = senses.home() + directionOf(intent.mind.random.between(0, 360)) * reach;
        if (within(point, senses.self.position, tileSize) || !senses.canStandAt(point)) continue;
        stalker.roamGoal = point;
        stalker.roamUntil = senses.now() + ticksIn(rules.roamSeconds);
        intent.mind.path.drop();
    }
    intent.stand();
    if (stalker.roamGoal &&
        moveTo(senses, intent, *stalker.roamGoal, prowl(rules, senses.kind().speed)) != MoveStatus::Moving)
        stalker.roamGoal.reset();
}

void hunt(const StalkerRules& rules, const Senses& senses, Intent& intent, const Unit& prey) {
    if (within(senses.self.position, prey.position, rules.reach)) {
        intent.become(State::Attack, "its prey is in reach");
        const float facing = intent.facing();
        intent.confront(prey.position);
        intent.face(turnToward(facing, intent.facing(), rules.turnRate * senses.elapsed()));
        intent.strike(prey.handle, rules.blow);
        return;
    }
    intent.approachIn(State::Chase, distance(senses.self.position, prey.position) - rules.reach, "sees a player");
    const Locomotion locomotion = prowl(rules, huntingSpeed(rules, senses));
    if (moveTo(senses, intent, prey.position, locomotion) != MoveStatus::Moving)
        seek(senses, intent, prey.position, locomotion);
}

void search(Stalker& stalker, const StalkerRules& rules, const Senses& senses, Intent& intent) {
    const char* reason = senses.wasHit() ? "was hit from out of sight" : "lost sight of its prey";
    intent.become(State::Search, stalker.cornered ? "cornered, it turns to fight" : reason);
    if (!stalker.lookingSince) {
        if (moveTo(senses, intent, stalker.lastSeen->position, prowl(rules, huntingSpeed(rules, senses))) ==
            MoveStatus::Moving)
            return;
        stalker.lookingSince = senses.now();
    }
    intent.stand();
    intent.face(turnToward(intent.facing(), stalker.lastSeen->heading, rules.searchTurnRate * senses.elapsed()));
    if (senses.now() - *stalker.lookingSince >= ticksIn(rules.searchSeconds)) stalker.lastSeen.reset();
}

Locomotion flight(const StalkerRules& rules, const Senses& senses) {
    return prowl(rules, isCunning(rules, senses) ? rules.boltSpeed : std::max(rules.fleeSpeed, senses.kind().speed));
}

/// Runs straight away from the threat, or as nearly so as the walls allow. False if every way is blocked.
bool runFrom(const StalkerRules& rules, const Senses& senses, Intent& intent, Vec2 threat) {
    const Vec2 from = senses.self.position;
    for (const float swerve : {0.0F, 30.0F, -30.0F, 60.0F, -60.0F}) {
        const Vec2 ahead = from + directionOf(angleOf(from - threat) + swerve) * rules.lookAhead;
        if (!senses.canWalkStraightTo(ahead)) continue;
        seek(senses, intent, ahead, flight(rules, senses));
        return true;
    }
    return false;
}

void flee(Stalker& stalker, const StalkerRules& rules, const Senses& senses, Intent& intent,
          std::optional<Vec2> threat) {
    intent.become(State::Flee, "badly hurt");
    stalker.lastSeen.reset();
    const CreaturePath& path = intent.mind.path;
    const bool hasCover = path.status == CreaturePath::Status::Ready && !path.waypoints.empty();
    const bool needsCover = threat && (!hasCover || hasLineOfSight(senses.grid(), *threat, path.waypoints.front()));
    if (needsCover && path.status != CreaturePath::Status::Waiting && senses.now() >= stalker.coverAt) {
        stalker.coverAt = senses.now() + ticksIn(coverRetrySeconds);
        intent.requestCover({*threat, rules.coverRadius});
    }
    const MoveStatus status = followPath(senses, intent, flight(rules, senses));
    if (!threat || (status == MoveStatus::Moving && !path.waypoints.empty())) return;
    const bool ran = runFrom(rules, senses, intent, *threat);
    stalker.cornered = !ran && path.status == CreaturePath::Status::Failed;
}

} // namespace

void Stalker::think(const StalkerRules& rules, const Senses& senses, Intent& intent) {
    const Unit* seen = lookForPrey(*this, rules, senses);
    remember(*this, senses, seen);
    if (senses.duty() == Duty::Guard) ambush.challenge(rules, senses, intent, seen != nullptr);
    if (ambush.holdDown(rules, senses, intent)) return;

    // A night's toughness scales its health, and so when it flees and how fast it heals.
    const float whole = isCunning(rules, senses) ? senses.maxHealth() : senses.kind().health;
    const float toughness = whole / senses.kind().health;
    const float missing = whole - senses.self.health;
    const bool wounded = senses.self.health < rules.fleeBelow * toughness;
    const Unit* watcher = missing > 0 || wounded ? findWatcher(rules, senses) : nullptr;
    if (missing > 0 && watcher == nullptr)
        intent.act(Heal{std::min(rules.regeneration * toughness * senses.elapsed(), missing)});
    ambush.mindWounds(rules, senses, intent, wounded, missing);
    cornered = cornered && wounded && watcher != nullptr;
    if (cornered && !lastSeen) lastSeen = {watcher->position, angleOf(watcher->position - senses.self.position)};

    // A wounded stalker breaks off even in mid-attack; one that is cornered fights on.
    if (wounded && !cornered) {
        if (seen != nullptr && within(senses.self.position, seen->position, rules.reach))
            intent.strike(prey, rules.blow);
        flee(*this, rules, senses, intent, findThreat(rules, senses, watcher));
    } else if (seen != nullptr) {
        if (!ambush.spring(rules, senses, intent, *seen)) hunt(rules, senses, intent, *seen);
    } else if (lastSeen) {
        search(*this, rules, senses, intent);
    } else if (senses.duty() == Duty::Guard) {
        standGuard(rules, senses, intent);
    } else if (senses.self.inWave && !ambush.licksWounds) {
        if (!ambush.stalkVillager(rules, senses, intent)) raid(senses, intent, rules.blow);
    } else if (missing > 0) {
        intent.become(State::Recover, "hurt, with nobody to chase");
        intent.stand();
    } else {
        roam(*this, rules, senses, intent);
    }
}

void Stalker::explain(const StalkerRules& rules, DebugDraw& draw) const {
    ambush.explain(rules, draw);
    if (!draw.self.inWave && draw.senses.duty() == Duty::None) {
        const Vec2 home = draw.senses.home();
        draw.rings(home, DebugDraw::Black);
        draw.circle(home, rules.roamRadius, DebugDraw::Blue);
    }
    draw.cone(rules.sight, rules.cone, DebugDraw::Yellow);
    draw.range(rules.reach, DebugDraw::Red);
    draw.target(prey, DebugDraw::Red);
    if (roamGoal && draw.self.state == State::Roam) {
        draw.spot(*roamGoal, DebugDraw::Aqua);
        draw.countdown("new goal in", roamUntil);
    }
    if (lastSeen) draw.spot(lastSeen->position, DebugDraw::Blue);
    if (lastSeen) draw.note("player's heading", lastSeen->heading);
    if (lastSeen && lookingSince) draw.countdown("gives up in", *lookingSince + ticksIn(rules.searchSeconds));
    if (draw.self.state == State::Flee && !draw.mind.path.waypoints.empty()) {
        draw.spot(draw.mind.path.waypoints.front(), DebugDraw::Blue);
    }
    draw.note("cornered", cornered ? "yes" : "no");
}

} // namespace stockade
