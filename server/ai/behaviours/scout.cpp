#include "server/ai/behaviours/scout.hpp"

#include "server/ai/march.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

bool feelsClear(const ScoutRules& rules, const Turn& turn, Vec2 axis) {
    return walkable(turn.world.grid, turn.self.position, turn.self.position + axis * rules.feeler, turn.self.body());
}

/// Any other way that is clear, but from a wall it goes back only if it must; failing that the same way, or none.
Vec2 anotherCourse(const ScoutRules& rules, Turn& turn, Vec2 course) {
    const bool walled = !feelsClear(rules, turn, course);
    std::array<Vec2, 4> open;
    int count = 0;
    for (const Vec2 axis : axes) {
        if (axis != course && !(walled && axis == -course) && feelsClear(rules, turn, axis)) open[count++] = axis;
    }
    if (count > 0) return open[turn.own.random.below(count)];
    if (!walled) return course;
    return feelsClear(rules, turn, -course) ? -course : Vec2{};
}

} // namespace

void Scout::think(const ScoutRules& rules, Turn& turn) {
    if (watch.shoot(turn, rules.lanes)) return;
    if (turn.self.inWave) {
        raid(turn, rules.lanes.gun);
        return;
    }
    const bool setsOut = turn.self.state != State::Wander;
    turn.become(State::Wander, "its lanes are empty");
    if (setsOut) course = axisAlong(directionOf(turn.self.facing));
    const bool turns = (!setsOut && turn.world.now >= turnAt) || !feelsClear(rules, turn, course);
    if (turns) course = anotherCourse(rules, turn, course);
    if (turns || setsOut) turnAt = turn.world.now + ticksIn(rules.turnSeconds * turn.own.random.between(0.75F, 1.25F));
    turn.walk(course, turn.kind().speed);
}

void Scout::explain(const ScoutRules& rules, Sketch& sketch) const {
    sketchLanes(sketch, rules.lanes.gun.range, rules.lanes.halfWidth, Sketch::Blue);
    if (sketch.self.state != State::Wander) return;
    sketch.lane(course, sketch.self.radius + rules.feeler, sketch.self.radius, Sketch::Aqua);
    sketch.countdown("turns in", turnAt);
}

} // namespace stockade
