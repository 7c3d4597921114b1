// The ranger dodges an arrow if one is coming, or else shoots a player who is in one of its lanes, or else pursues one
// along rows and columns. All the rangers that hunt one player share a distance field, and so need no paths of their
// own. In a wave it is not bound to the lanes: it escorts brutes, and picks off the defenders.
#include "server/ai/behaviours/ranger.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"
#include "shared/world/fort.hpp"

namespace stockade {
namespace {

constexpr int stepsWorthLeavingAWave = 14;
constexpr float escortGap = 40;
constexpr float downTheLane = 0.8F; ///< The cosine of the widest angle at which an arrow counts as coming down a lane.

bool isSkirmishing(const RangerRules& rules, const Senses& senses) {
    return senses.self.inWave && rules.snipeRange > 0;
}

/// An arrow in one of its danger lanes that will hit it where it stands; in a wave, one from any side
/// that does not burst.
const Projectile* incomingArrow(const RangerRules& rules, const Senses& senses) {
    return senses.nearestArrow(rules.dangerLength, [&](const Projectile& arrow) {
        const Vec2 offset = arrow.position - senses.self.position;
        const float width = senses.self.radius + senses.kindOf(arrow.kind).radius;
        if (isSkirmishing(rules, senses)) {
            if (arrow.harm.splash > 0) return false;
            // Towers shoot at where it will be.
            const Vec2 closing =
                arrow.direction * senses.kindOf(arrow.kind).speed - senses.self.heading * senses.self.speed;
            return dot(offset, closing) < 0 && std::abs(cross(offset, normalised(closing))) <= width &&
                   senses.canSeeOver(arrow.position);
        }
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
    const Vec2 aside = perpendicular(isSkirmishing(rules, senses) ? arrow->direction : axisAlong(arrow->direction));
    // The shot was aimed at where it was going, so a skirmisher on the move steps back the other way.
    const bool doublesBack = isSkirmishing(rules, senses) && senses.self.speed > 0;
    const Vec2 nearer = dot(doublesBack ? -senses.self.heading : from - arrow->position, aside) >= 0 ? aside : -aside;
    for (const Vec2 side : {nearer, -nearer}) {
        if (!senses.canWalkStraightTo(from + side * rules.dodgeDistance)) continue;
        intent.become(State::Dodge, "an arrow is coming down its lane");
        intent.move(side, rules.dodgeSpeed);
        ranger.stepTo.reset();
        const float flight = distance(arrow->position, from) / std::max(senses.kindOf(arrow->kind).speed, 1.0F);
        ranger.arrowGoneAt = senses.now() + ticksIn(std::min(flight, rules.dodgeCooldown));
        ranger.dodgeReadyAt =
            senses.now() + ticksIn(isSkirmishing(rules, senses) ? rules.skirmishCooldown : rules.dodgeCooldown);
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

/// A defender who mans a wall can be shot over it.
std::optional<Mover> lineOfFire(const Senses& senses, const Unit& person) {
    if (senses.canSee(person.position)) return Mover::Sight;
    if (mansWall(senses.grid(), person.position) && senses.canSeeOver(person.position)) return Mover::Lob;
    return std::nullopt;
}

/// Returns whether it has a defender to shoot at.
bool snipe(Ranger& ranger, const RangerRules& rules, const Senses& senses, Intent& intent) {
    if (senses.every(0.25F)) {
        ranger.prey = handleOf(senses.nearestPerson(
            rules.snipeRange, [&](const Unit& unit) { return lineOfFire(senses, unit).has_value(); }));
    }
    const Unit* prey = senses.find(ranger.prey);
    if (prey == nullptr) return false;
    intent.become(State::Shoot, "a defender is exposed");
    intent.stand();
    const Vec2 aim = normalised(prey->position - senses.self.position);
    intent.face(angleOf(aim));
    if (intent.isReady() && intent.hasLasted(rules.lanes.aimSeconds)) {
        if (const auto mover = lineOfFire(senses, *prey))
            intent.shoot(rules.lanes.gun, aim, rules.lanes.cooldown, *mover);
    }
    return true;
}

/// It marches down the same field as its brute, so it only has to keep from getting ahead.
bool escort(Ranger& ranger, const RangerRules& rules, const Senses& senses, Intent& intent) {
    if (senses.every(0.5F)) ranger.ward = handleOf(senses.nearestBrute(rules.escortRange));
    const Unit* brute = senses.find(ranger.ward);
    const std::optional<FlowGoal> goal = senses.hordeGoal();
    if (brute == nullptr || !goal || senses.self.flies) return false;
    const FlowField& flow = senses.flowField(*goal);
    const auto own = flow.cost(tileAt(senses.self.position));
    const auto theirs = flow.cost(tileAt(brute->position));
    // One that is bound another way, or has a wall of its own to break, is no escort.
    if (!own || !theirs || std::abs(*own - *theirs) > rules.escortRange / tileSize ||
        flow.barrier(senses.grid(), senses.self.position))
        return false;
    intent.become(State::Escort, "a brute is near");
    const bool ahead = *own < *theirs || gapBetween(senses.self, *brute) < escortGap;
    if (ahead) {
        intent.stand();
    } else {
        intent.walk(flow.direction(senses.self.position), senses.kind().speed);
    }
    return true;
}

} // namespace

void Ranger::think(const RangerRules& rules, const Senses& senses, Intent& intent) {
    if (dodge(*this, rules, senses, intent)) return;
    if (isSkirmishing(rules, senses)) {
        if (!snipe(*this, rules, senses, intent) && !escort(*this, rules, senses, intent))
            raid(senses, intent, rules.lanes.gun);
        return;
    }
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
    const DebugDraw::Colour danger = draw.senses.now() >= dodgeReadyAt ? DebugDraw::Red : DebugDraw::Black;
    if (isSkirmishing(rules, draw.senses)) {
        draw.range(rules.snipeRange, DebugDraw::Blue);
        draw.range(rules.dangerLength, danger);
        draw.target(ward, DebugDraw::Green, "escorts");
    } else {
        drawLanes(draw, rules.lanes.gun.range, rules.lanes.halfWidth, DebugDraw::Blue);
        drawLanes(draw, rules.dangerLength, draw.self.radius, danger);
    }
    if (stepTo && draw.self.state == State::Pursue) draw.spot(centreOf(*stepTo), DebugDraw::Aqua);
    draw.target(prey, DebugDraw::Orange);
    draw.countdown("can dodge in", dodgeReadyAt);
}

} // namespace stockade
