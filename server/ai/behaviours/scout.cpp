// The scout shoots a player who is in one of its four lanes. Otherwise it wanders along the axes, and turns every few
// seconds, or at once when its feeler touches a wall. One that the horde sends to look at the village probes
// instead, and does not shoot.
#include "server/ai/behaviours/scout.hpp"

#include "server/ai/skills/march.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

bool feelsClear(const ScoutRules& rules, const Senses& senses, Vec2 axis) {
    return senses.canWalkStraightTo(senses.self.position + axis * rules.feeler);
}

/// A random other axis that is clear, though at a wall it turns back only if it must. With no other, it keeps its
/// course if it can, and otherwise stands.
Vec2 anotherCourse(const ScoutRules& rules, const Senses& senses, Random& random, Vec2 course) {
    const bool walled = !feelsClear(rules, senses, course);
    std::array<Vec2, 4> open;
    int count = 0;
    for (const Vec2 axis : axes) {
        if (axis != course && !(walled && axis == -course) && feelsClear(rules, senses, axis)) open[count++] = axis;
    }
    if (count > 0) return open[random.below(count)];
    if (!walled) return course;
    return feelsClear(rules, senses, -course) ? -course : Vec2{};
}

} // namespace

void Scout::think(const ScoutRules& rules, const Senses& senses, Intent& intent) {
    if (senses.duty() == Duty::Probe) return probe.think(rules, senses, intent);
    if (watch.shoot(senses, intent, rules.lanes)) return;
    if (senses.self.inWave) {
        raid(senses, intent, rules.lanes.gun);
        return;
    }
    const bool setsOut = intent.state() != State::Wander;
    intent.become(State::Wander, "its lanes are empty");
    if (setsOut) course = axisAlong(directionOf(intent.facing()));
    const bool turns = (!setsOut && senses.now() >= turnAt) || !feelsClear(rules, senses, course);
    if (turns) course = anotherCourse(rules, senses, intent.mind.random, course);
    if (turns || setsOut) turnAt = senses.now() + ticksIn(rules.turnSeconds * intent.mind.random.between(0.75F, 1.25F));
    intent.walk(course, senses.kind().speed);
}

void Scout::explain(const ScoutRules& rules, DebugDraw& draw) const {
    if (draw.senses.duty() == Duty::Probe) return probe.explain(rules, draw);
    drawLanes(draw, rules.lanes.gun.range, rules.lanes.halfWidth, DebugDraw::Blue);
    if (draw.self.state != State::Wander) return;
    draw.lane(course, draw.self.radius + rules.feeler, draw.self.radius, DebugDraw::Aqua);
    draw.countdown("turns in", turnAt);
}

} // namespace stockade
