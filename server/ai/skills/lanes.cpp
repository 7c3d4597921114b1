#include "server/ai/skills/lanes.hpp"

#include "shared/math/angle.hpp"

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

bool LaneWatch::shoot(const Senses& senses, Intent& intent, const LaneRules& rules) {
    const Vec2 from = senses.self.position;
    const Unit* player = senses.nearestPlayer(rules.gun.range, [&](const Unit& unit) {
        const auto axis = laneOf(unit.position - from, rules.gun.range, rules.halfWidth);
        return axis && senses.canSee(unit.position) && senses.canSee(from + *axis * dot(unit.position - from, *axis));
    });
    if (intent.state() != State::Shoot) firesAt.reset();
    if (player == nullptr && !firesAt) return false;
    const Vec2 axis = axisAlong(player != nullptr ? player->position - from : directionOf(intent.facing()));
    intent.become(State::Shoot, "a player is in its lane");
    intent.walk(axis, 0);
    const Tick aimed = senses.now() + ticksIn(rules.aimSeconds);
    if (!firesAt && aimed >= intent.mind.readyAt) firesAt = aimed;
    if (firesAt && senses.now() >= *firesAt) {
        intent.shoot(rules.gun, axis, rules.cooldown);
        firesAt.reset();
    }
    return true;
}

void drawLanes(DebugDraw& draw, float reach, float halfWidth, DebugDraw::Colour colour) {
    for (const Vec2 axis : axes) {
        const Vec2 from = draw.self.position;
        const auto wall = castRay(draw.senses.grid(), from, from + axis * reach, Mover::Sight);
        draw.lane(axis, reach * (wall ? wall->share : 1), halfWidth, colour);
    }
}

} // namespace stockade
