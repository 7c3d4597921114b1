#include "server/ai/lanes.hpp"

#include "server/ai/perception.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/line_of_sight.hpp"

namespace stockade {

Vec2 axisAlong(Vec2 direction) {
    if (std::abs(direction.x) >= std::abs(direction.y)) return axes[direction.x >= 0 ? 0 : 2];
    return axes[direction.y >= 0 ? 1 : 3];
}

std::optional<Vec2> laneOf(Vec2 offset, float reach, float halfWidth) {
    const Vec2 axis = axisAlong(offset);
    if (dot(offset, axis) > reach || std::abs(cross(offset, axis)) > halfWidth) return std::nullopt;
    return axis;
}

bool LaneWatch::shoot(Turn& turn, const LaneRules& rules) {
    const Vec2 from = turn.self.position;
    const Unit* player = nearestPlayer(turn.world, turn.self, rules.gun.range, [&](const Unit& unit) {
        const auto axis = laneOf(unit.position - from, rules.gun.range, rules.halfWidth);
        return axis && hasLineOfSight(turn.world.grid, from, unit.position) &&
               hasLineOfSight(turn.world.grid, from, from + *axis * dot(unit.position - from, *axis));
    });
    if (turn.self.state != State::Shoot) loosesAt.reset();
    if (player == nullptr && !loosesAt) return false;
    const Vec2 axis = axisAlong(player != nullptr ? player->position - from : directionOf(turn.self.facing));
    turn.become(State::Shoot, "a player is in its lane");
    turn.walk(axis, 0);
    const Tick aimed = turn.world.now + ticksIn(rules.aimSeconds);
    if (!loosesAt && aimed >= turn.mind.readyAt) loosesAt = aimed;
    if (loosesAt && turn.world.now >= *loosesAt) {
        turn.shoot(rules.gun, axis, rules.cooldown);
        loosesAt.reset();
    }
    return true;
}

void sketchLanes(Sketch& sketch, float reach, float halfWidth, Sketch::Colour colour) {
    for (const Vec2 axis : axes) {
        const Vec2 from = sketch.self.position;
        const auto wall = castRay(sketch.world.grid, from, from + axis * reach, Traffic::Sight);
        sketch.lane(axis, reach * (wall ? wall->share : 1), halfWidth, colour);
    }
}

} // namespace stockade
