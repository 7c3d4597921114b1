// The ranger dodges an arrow if one is coming, or else shoots a player who is in one of its lanes, or else pursues one
// along rows and columns. All the rangers that hunt one player share a distance field, and so need no paths of their
// own.
#include "server/ai/behaviours/ranger.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"

namespace stockade {
namespace {

constexpr int stepsWorthLeavingAWave = 14;
constexpr float downTheLane = 0.8F; ///< The cosine of the widest angle at which an arrow counts as coming down a lane.

/// An arrow in one of its danger lanes that will hit it where it stands.
const Projectile* incomingArrow(const RangerRules& rules, const Senses& senses) {
    return senses.nearestArrow(rules.dangerLength, [&](const Projectile& arrow) {
        const Vec2 offset = arrow.position - senses.self.position;
        const float width = senses.self.radius + senses.kindOf(arrow.kind).radius;
        const auto lane = laneOf(offset, rules.dangerLength, width);
        return lane && dot(*lane, arrow.direction) < -downTheLane &&
               std::abs(cross(offset, arrow.direction)) <= width && senses.isVisibleFrom(arrow.position);
    });
}

/// Returns whether it is dodging.
bool dodge(Ranger& ranger, const RangerRules& rules, const Senses& senses, Intent& intent) {
    if (intent.state() == State::Dodge) {
        if (!intent.hasLasted(rules.dodgeDistance / rules.dodgeSpeed)) return true;
        intent.stand();
        if (senses.now() < ranger.arrowGoneAt) return true;
    }
    const Projectile* arrow = senses.now() >= ranger.dodgeReadyAt ? incomingArrow(rules, senses) : nullptr;
    if (arrow == nullptr) return false;
    const Vec2 from = senses.self.position;
    const Vec2 aside = perpendicular(axisAlong(arrow->direction));
    const Vec2 nearer = dot(from - arrow->position, aside) >= 0 ? aside : -aside;
    for (const Vec2 side : {nearer, -nearer}) {
        if (!senses.canWalkStraightTo(from + side * rules.dodgeDistance)) continue;
        intent.become(State::Dodge, "an arrow is coming down its lane");
        intent.move(side, rules.dodgeSpeed);
        ranger.stepTo.reset();
        const float flight = distance(arrow->position, from) / std::max(senses.kindOf(arrow->kind).speed, 1.0F);
        ranger.arrowGoneAt = senses.now() + ticksIn(std::min(flight, rules.dodgeCooldown));
        ranger.dodgeReadyAt = senses.now() + ticksIn(rules.dodgeCooldown);
        return true;
    }
    return false;
}

/// Of routes that are equally short it takes the one that soonest has its prey in a lane; from afar, the straightest.
std::optional<Tile> nextStep(const RangerRules& rules, const DistanceField& field, Tile here, Tile course) {
    const Tile apart = field.root() - here;
    if (length(cornerOf(apart)) > rules.lanes.gun.range) return field.next(here, course);
    const bool nearerInColumn = std::abs(apart.x) < std::abs(apart.y);
    return field.next(here, nearerInColumn ? Tile{std::clamp(apart.x, -1, 1), 0} : Tile{0, std::clamp(apart.y, -1, 1)});
}

/// Walks down the field, from the middle of one tile to the middle of the next. False if there is no next tile.
bool stepAlong(Ranger& ranger, const RangerRules& rules, const DistanceField& field, const Senses& senses,
               Intent& intent) {
    const Vec2 position = senses.self.position;
    const Tile here = tileAt(position);
    if (ranger.stepTo) {
        const Vec2 course = cornerOf(ranger.course) / tileSize;
        const bool passed = dot(centreOf(*ranger.stepTo) - position, course) < 0.5F;
        const bool strayed = here != *ranger.stepTo && here != *ranger.stepTo - ranger.course;
        if (passed || strayed || senses.grid().blocks(*ranger.stepTo, Mover::Monster)) ranger.stepTo.reset();
    }
    if (!ranger.stepTo) {
        ranger.stepTo = nextStep(rules, field, here, ranger.course);
        if (!ranger.stepTo) return false;
        ranger.course = *ranger.stepTo - here;
    }
    intent.walkTo(centreOf(*ranger.stepTo), senses.kind().speed);
    return true;
}

/// Finishes its step toward the middle of the lane while it aims, because shots from the edge graze corners.
void centreInLane(Ranger& ranger, const RangerRules& rules, const Senses& senses, Intent& intent) {
    const Unit* prey = senses.find(ranger.prey);
    if (!ranger.stepTo || prey == nullptr) return;
    const Vec2 course = cornerOf(ranger.course) / tileSize;
    const float offCentre = dot(prey->position - senses.self.position, course);
    if (offCentre > rules.lanes.halfWidth / 2 && offCentre <= rules.lanes.halfWidth) {
        intent.move(course, senses.kind().speed);
    } else {
        ranger.stepTo.reset();
    }
}

/// Outside the distance field it follows the horde's flow field, or a path of its own if that leads through a wall.
void closeFromAfar(Ranger& ranger, const Unit& prey, const Senses& senses, Intent& intent) {
    const FlowField& flow = senses.flowField(FlowGoal::Players);
    if (!ranger.detouring && flow.barrier(senses.grid(), senses.self.position)) {
        ranger.detouring = true;
        intent.mind.path.drop();
    }
    if (ranger.detouring) {
        moveTo(senses, intent, prey.position, {senses.kind().speed});
    } else {
        intent.walk(flow.direction(senses.self.position), senses.kind().speed);
    }
}

/// Returns whether it has a player to pursue.
bool pursue(Ranger& ranger, const RangerRules& rules, const Senses& senses, Intent& intent) {
    const auto reachable = [&](const Unit& player) { return senses.hasPathTo(player.position); };
    const Unit* prey = senses.find(ranger.prey);
    if (prey == nullptr || senses.every(0.5F)) {
        const float range = senses.self.inWave ? stepsWorthLeavingAWave * tileSize : anyDistance;
        if (prey != nullptr && !(within(prey->position, senses.self.position, range) && reachable(*prey)))
            prey = nullptr;
        prey = stickyTarget(senses.self, prey, senses.nearestPlayer(range, reachable));
    }
    ranger.prey = handleOf(prey);
    if (prey == nullptr) return false;

    intent.requestDistanceField(*prey);
    const DistanceField* field = senses.distanceFieldTo(*prey);
    const auto steps = field != nullptr ? field->steps(tileAt(senses.self.position)) : std::nullopt;
    const int limit = stepsWorthLeavingAWave * (intent.state() == State::Pursue ? 3 : 2) / 2;
    if (senses.self.inWave && (!steps || *steps > limit)) return false;
    if (intent.state() != State::Pursue) ranger.stepTo.reset();
    intent.become(State::Pursue, "no player is in its lanes");
    if (steps && senses.self.radius <= smallRadius) {
        ranger.detouring = false;
        if (!stepAlong(ranger, rules, *field, senses, intent)) intent.walkTo(prey->position, senses.kind().speed);
    } else {
        closeFromAfar(ranger, *prey, senses, intent);
    }
    return true;
}

} // namespace

void Ranger::think(const RangerRules& rules, const Senses& senses, Intent& intent) {
    if (dodge(*this, rules, senses, intent)) return;
    if (watch.shoot(senses, intent, rules.lanes)) {
        centreInLane(*this, rules, senses, intent);
        return;
    }
    if (pursue(*this, rules, senses, intent)) return;
    if (senses.self.inWave) {
        raid(senses, intent, rules.lanes.gun);
    } else {
        intent.become(State::Idle, "there is no player that it can reach");
        intent.stand();
    }
}

std::vector<Vec2> Ranger::route(const RangerRules& rules, const DistanceField& field, const Unit& self) const {
    Tile tile = stepTo.value_or(tileAt(self.position));
    std::vector<Vec2> corners{centreOf(tile)};
    Tile last = course;
    while (const auto next = nextStep(rules, field, tile, last)) {
        if (*next - tile == last) corners.pop_back();
        corners.push_back(centreOf(*next));
        last = *next - tile;
        tile = *next;
    }
    return corners;
}

void Ranger::explain(const RangerRules& rules, DebugDraw& draw) const {
    drawLanes(draw, rules.lanes.gun.range, rules.lanes.halfWidth, DebugDraw::Blue);
    const DebugDraw::Colour danger = draw.senses.now() >= dodgeReadyAt ? DebugDraw::Red : DebugDraw::Black;
    drawLanes(draw, rules.dangerLength, draw.self.radius, danger);
    if (stepTo && draw.self.state == State::Pursue) draw.spot(centreOf(*stepTo), DebugDraw::Aqua);
    draw.target(prey, DebugDraw::Orange);
    draw.countdown("can dodge in", dodgeReadyAt);
}

} // namespace stockade
