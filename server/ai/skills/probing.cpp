#include "server/ai/skills/probing.hpp"

#include "server/ai/skills/path_following.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float standOff = 0.75F; ///< The share of its sight that it keeps from the nearest building.
constexpr float legLength = 4 * tileSize;
constexpr float jinkSeconds = 0.6F;
constexpr float jinkDegrees = 35;
constexpr float lairReach = 2 * tileSize;

/// Out in the wild a lone quarry or sawmill is not the village, and it walks on by.
const Structure* villageInSight(const ScoutRules& rules, const Senses& senses) {
    return senses.nearestBuilding(rules.sight * standOff, [&](const Structure& building) {
        const bool ofNote = senses.kindOf(building.kind).range > 0 || building.kind == senses.villageRules().townCentre;
        return ofNote && senses.canSeeOver(building.footprint.centre());
    });
}

Vec2 nearestLair(const Senses& senses) {
    Vec2 best = senses.home();
    for (const Vec2 lair : senses.lairs()) {
        const Vec2 here = senses.self.position;
        if (distance(lair, here) < distance(best, here) && senses.canStandAt(lair)) best = lair;
    }
    return best;
}

void runToLair(Probe& probe, const ScoutRules& rules, const Senses& senses, Intent& intent, const char* reason) {
    if (intent.state() != State::Report) probe.goal = nearestLair(senses);
    intent.become(State::Report, reason);
    if (moveTo(senses, intent, *probe.goal, {rules.runSpeed}) == MoveStatus::Arrived ||
        within(senses.self.position, *probe.goal, lairReach)) {
        intent.act(ReportBack{});
    }
}

/// The next leg goes round the town centre, and out or in so as to keep its distance from the towers.
void circle(Probe& probe, const ScoutRules& rules, const Senses& senses, Intent& intent) {
    if (probe.goal && moveTo(senses, intent, *probe.goal, {rules.runSpeed}) == MoveStatus::Moving) return;
    intent.stand();
    intent.mind.path.drop();
    const Structure* centre = senses.townCentre();
    if (centre == nullptr) return;
    const Vec2 outward = normalised(senses.self.position - centre->footprint.centre());
    const float drift = villageInSight(rules, senses) != nullptr ? 0.3F : -0.3F;
    const Vec2 point = senses.self.position + (perpendicular(outward) * probe.turn + outward * drift) *
                                                  (legLength * intent.mind.random.between(0.5F, 1.5F));
    probe.goal = senses.canStandAt(point) ? std::optional(point) : std::nullopt;
    if (!probe.goal && intent.mind.random.chance(0.05F)) probe.turn = -probe.turn;
}

/// Follows the horde's own field. False once the village is in sight, or a wall is in the way.
bool approach(const ScoutRules& rules, const Senses& senses, Intent& intent) {
    const std::optional<FlowGoal> goal = senses.hordeGoal();
    if (!goal || (senses.every(0.25F) && villageInSight(rules, senses) != nullptr)) return false;
    const FlowField& flow = senses.flowField(*goal);
    intent.walk(flow.direction(senses.self.position), rules.runSpeed);
    return !flow.barrier(senses.grid(), senses.self.position);
}

/// Near a player it runs in zigzags, so that an arrow from far off is aimed at where it will not be.
void jink(const ScoutRules& rules, const Senses& senses, Intent& intent) {
    if (intent.heading() == Vec2{} || senses.nearestPlayer(viewSize.x / 2) == nullptr) return;
    const bool left = senses.ticksAlive() / ticksIn(jinkSeconds) % 2 == 0;
    const Vec2 way = directionOf(angleOf(intent.heading()) + (left ? -jinkDegrees : jinkDegrees));
    if (senses.canWalkStraightTo(senses.self.position + way * tileSize)) intent.walk(way, rules.runSpeed);
}

void spy(Probe& probe, const ScoutRules& rules, const Senses& senses, Intent& intent) {
    if (intent.state() == State::Report) return runToLair(probe, rules, senses, intent, "");
    const auto inView = [&](const Unit& player) { return senses.canSee(player.position); };
    if (senses.wasHit() || senses.nearestPlayer(rules.wariness, inView) != nullptr) {
        intent.act(Spy{rules.sight});
        return runToLair(probe, rules, senses, intent, "has been found");
    }
    intent.become(State::Probe, "was sent to look at the village");
    if (!probe.circlingSince) {
        if (approach(rules, senses, intent)) return;
        probe.circlingSince = senses.now();
        probe.turn = intent.mind.random.chance(0.5F) ? 1 : -1;
    }
    if (senses.every(0.25F)) intent.act(Spy{rules.sight});
    if (senses.now() - *probe.circlingSince >= ticksIn(rules.probeSeconds)) {
        runToLair(probe, rules, senses, intent, "has seen enough");
    } else {
        circle(probe, rules, senses, intent);
    }
}

} // namespace

void Probe::think(const ScoutRules& rules, const Senses& senses, Intent& intent) {
    spy(*this, rules, senses, intent);
    jink(rules, senses, intent);
}

void Probe::explain(const ScoutRules& rules, DebugDraw& draw) const {
    draw.range(rules.sight, DebugDraw::Yellow);
    draw.range(rules.wariness, DebugDraw::Orange);
    if (goal) draw.spot(*goal, draw.self.state == State::Report ? DebugDraw::Blue : DebugDraw::Aqua);
    if (circlingSince && draw.self.state == State::Probe)
        draw.countdown("leaves in", *circlingSince + ticksIn(rules.probeSeconds));
}

} // namespace stockade
