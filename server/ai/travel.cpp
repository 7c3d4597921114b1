#include "server/ai/travel.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/line_of_sight.hpp"

#include <ranges>

namespace stockade {
namespace {

using Status = Journey::Status;

constexpr float farthestBeeline = 20 * tileSize; ///< Trying a longer one costs more than it is likely to save.
constexpr int ticksBetweenSearches = 15;
constexpr int ticksBetweenChecks = 60;
constexpr float clearGain = 0.2F; ///< The share of its way that a new one must save.
constexpr float cornerReach = 20; ///< A crowd cannot all tread on one waypoint.

Body planningBody(const Turn& turn, const Gait& gait) {
    return gait.breaches ? Body{turn.self.radius, Traffic::Breacher} : turn.self.body();
}

/// False if steering finds no way on.
bool stepToward(Turn& turn, Vec2 point, const Gait& gait) {
    if (!gait.steering) {
        turn.walkTo(point, gait.speed);
        return true;
    }
    const float ticks = turn.seconds * ticksPerSecond;
    const SteeringLimits span{gait.speed * ticks, gait.steering->turnRate * ticks, gait.steering->lookAhead};
    const SteeringOutput steered = steer(turn.world.grid, turn.self.body(), turn.self.position, turn.self.facing, point, span);
    turn.face(steered.facing);
    turn.move(directionOf(steered.facing), length(steered.velocity) / ticks);
    return !steered.trapped;
}

bool tryBeeline(Turn& turn, const Destination& to, const Gait& gait) {
    const Vec2 from = turn.self.position;
    if (!to.point || !within(from, *to.point, farthestBeeline)) return false;
    const auto crossed = [&](Circle circle) {
        return within(circle.centre, nearestOnSegment(from, *to.point, circle.centre), circle.radius);
    };
    if (std::any_of(gait.avoid.begin(), gait.avoid.end(), crossed)) return false;
    // A body larger than its prey cannot stand just where that does, and need not.
    const Vec2 stop = *to.point - limited(*to.point - from, std::max(turn.self.radius - 10, 0.0F));
    if (!walkable(turn.world.grid, from, stop, turn.self.body())) return false;
    Journey& journey = turn.mind.journey;
    if (journey.status != Status::Ready) {
        journey.checked = turn.world.now;
        journey.checkedAt = from;
    }
    journey.status = Status::Ready;
    journey.errand.to = to;
    journey.waypoints.assign(1, *to.point);
    journey.breach.reset();
    journey.gridRevision = turn.world.grid.revision();
    return true;
}

void plan(Turn& turn, const Destination& to, const Gait& gait) {
    Journey& journey = turn.mind.journey;
    if (tryBeeline(turn, to, gait)) return;
    if (journey.status != Status::None && turn.world.now - journey.planned < ticksBetweenSearches) return;
    journey.errand.purpose = gait.breaches ? Errand::Purpose::Breach : Errand::Purpose::Walk;
    journey.errand.to = to;
    journey.errand.avoid.assign(gait.avoid.begin(), gait.avoid.end());
    journey.bestAt = turn.world.grid.revision();
    if (turn.ways.mapFor(planningBody(turn, gait)).connected(turn.self.position, to)) {
        turn.requestErrand();
    } else {
        journey.status = Status::Failed;
        journey.planned = turn.world.now;
        journey.waypoints.clear();
    }
}

/// A far goal must move far before the route to it is worth changing.
bool hasMoved(const Turn& turn, const Destination& to) {
    const Journey& journey = turn.mind.journey;
    if (!to.point || !journey.errand.to.point) return to != journey.errand.to;
    const float slack = journey.waypoints.empty() && journey.status == Status::Ready ? 1 : 12;
    return !within(*to.point, *journey.errand.to.point,
                   std::max(slack, 0.2F * distance(turn.self.position, *to.point)));
}

/// A wall or a tree may have fallen. It walks on while the search runs.
void seekShortCut(Turn& turn) {
    Journey& journey = turn.mind.journey;
    if (journey.waypoints.size() < 2 || journey.bestAt == turn.world.grid.revision() || !turn.every(1)) return;
    journey.bestAt = turn.world.grid.revision();
    const Vec2 from = turn.self.position;
    const float worthIt = (1 - clearGain) * lengthOf(from, std::views::reverse(journey.waypoints)) - tileSize;
    if (distance(from, journey.waypoints.front()) > worthIt) return;
    turn.requestErrand();
    journey.toBeat = worthIt;
}

bool wayHasClosed(Turn& turn) {
    Journey& journey = turn.mind.journey;
    const Grid& grid = turn.world.grid;
    if (journey.gridRevision == grid.revision() || !turn.every(0.25F)) return false;
    journey.gridRevision = grid.revision();
    if (journey.breach) return !grid.blocks(*journey.breach, Traffic::Monster);
    Vec2 from = turn.self.position;
    for (auto next = journey.waypoints.rbegin(); next != journey.waypoints.rend(); from = *next++) {
        // Thinner than the body, since brushing a corner is no reason for a new search.
        if (!walkable(grid, from, *next,
                      {turn.self.radius - std::min(4.0F, turn.self.radius / 2), turn.self.body().traffic}))
            return true;
    }
    return false;
}

bool isStuck(Turn& turn, const Gait& gait) {
    Journey& journey = turn.mind.journey;
    if (turn.world.now - journey.checked < ticksBetweenChecks) return false;
    const float expected = gait.speed * turn.self.pace * secondsIn(ticksBetweenChecks);
    const bool stuck = within(turn.self.position, journey.checkedAt, expected / 8);
    journey.checked = turn.world.now;
    journey.checkedAt = turn.self.position;
    return stuck;
}

void passWaypoints(Turn& turn) {
    std::vector<Vec2>& waypoints = turn.mind.journey.waypoints;
    const Vec2 position = turn.self.position;
    while (!waypoints.empty() && within(position, waypoints.back(), cornerReach)) {
        const bool reached = within(position, waypoints.back(), waypoints.size() == 1 ? 3 : 1);
        if (!reached && (waypoints.size() == 1 ||
                         !walkable(turn.world.grid, position, waypoints[waypoints.size() - 2], turn.self.body()))) {
            return;
        }
        waypoints.pop_back();
    }
}

} // namespace

Progress followJourney(Turn& turn, const Gait& gait) {
    Journey& journey = turn.mind.journey;
    turn.stand();
    if (journey.status == Status::Failed || journey.status == Status::None) return Progress::Blocked;
    passWaypoints(turn);
    if (journey.waypoints.empty()) return journey.status == Status::Ready ? Progress::Arrived : Progress::Going;
    if (journey.status == Status::Ready && (wayHasClosed(turn) || isStuck(turn, gait))) {
        // Something stands on the very spot, and beside it is near enough.
        if (journey.waypoints.size() == 1 && within(turn.self.position, journey.waypoints.back(), tileSize)) {
            journey.waypoints.clear();
            return Progress::Arrived;
        }
        journey.status = Status::None;
        return Progress::Blocked;
    }
    const bool trapped = !stepToward(turn, journey.waypoints.back(), gait);
    if (trapped && journey.status == Status::Ready && turn.world.now - journey.planned >= ticksBetweenSearches) {
        journey.drop();
        return Progress::Blocked;
    }
    return Progress::Going;
}

Progress travel(Turn& turn, const Destination& to, const Gait& gait) {
    Journey& journey = turn.mind.journey;
    const bool moved = journey.status != Status::Waiting && hasMoved(turn, to);
    if (journey.status == Status::None || journey.status == Status::Failed || moved) plan(turn, to, gait);
    if (journey.status == Status::Ready) seekShortCut(turn);
    // On the last leg it follows a moving goal exactly.
    if (journey.status == Status::Ready && journey.waypoints.size() == 1 && to != journey.errand.to) {
        tryBeeline(turn, to, gait);
    }
    const Progress progress = followJourney(turn, gait);
    if (progress != Progress::Blocked || journey.status == Status::Failed) return progress;
    plan(turn, to, gait);
    return followJourney(turn, gait);
}

Progress closeIn(Turn& turn, const Target& target, const Gait& gait) {
    const auto bearing = bearingOf(turn.world, turn.self, target);
    if (!bearing) {
        turn.stand();
        return Progress::Blocked;
    }
    if (touches(turn.world, turn.self, *bearing)) {
        turn.confront(bearing->point);
        return Progress::Arrived;
    }
    const auto* handle = std::get_if<StructureHandle>(&target);
    // A path ends in the middle of a tile beside a structure, which may be a step short of it.
    if (handle != nullptr && bearing->gap < tileSize / 2 &&
        hasLineOfSight(turn.world.grid, turn.self.position, bearing->point)) {
        turn.walkTo(bearing->point, gait.speed);
        return Progress::Going;
    }
    const Destination to =
        handle != nullptr ? Destination(turn.world.structures.find(*handle)->footprint) : bearing->point;
    const Progress progress = travel(turn, to, gait);
    if (progress != Progress::Arrived) return progress;
    turn.walkTo(bearing->point, gait.speed);
    if (turn.every(1)) turn.mind.journey.status = Status::None;
    return Progress::Going;
}

void strainToward(Turn& turn, Vec2 point, const Gait& gait) {
    const Vec2 position = turn.self.position;
    if (walkable(turn.world.grid, position, position + limited(point - position, tileSize / 2), turn.self.body())) {
        stepToward(turn, position + limited(point - position, tileSize / 2), gait);
        return;
    }
    turn.stand();
    const float most = gait.steering ? gait.steering->turnRate * turn.seconds : 180;
    turn.face(turnToward(turn.self.facing, angleOf(point - position), most));
}

bool canReach(const Turn& turn, Vec2 point) {
    const Body body = turn.self.body();
    const WalkMap& map = turn.ways.mapFor(body);
    return map.open(tileAt(point)) && fits(turn.world.grid, point, body) && map.connected(turn.self.position, point);
}

} // namespace stockade
