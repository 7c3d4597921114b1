#include "server/ai/skills/path_following.hpp"

#include "shared/math/angle.hpp"

#include <ranges>

namespace stockade {
namespace {

using Status = CreaturePath::Status;

constexpr float longestStraightLine = 20 * tileSize; ///< Trying a longer one costs more than it is likely to save.
constexpr int ticksBetweenSearches = 15;
constexpr int ticksBetweenChecks = 60;
constexpr float clearGain = 0.2F; ///< The share of a path's length that a short cut must save.
constexpr float cornerReach = 20; ///< A waypoint this near may be skipped, since a crowd cannot all tread on it.

/// Returns false if steering is trapped.
bool stepToward(const Senses& senses, Intent& intent, Vec2 point, const Locomotion& locomotion) {
    if (!locomotion.steering) {
        intent.walkTo(point, locomotion.speed);
        return true;
    }
    // steer() takes one tick, so the limits are scaled for a creature that thinks less often.
    const float ticks = senses.elapsed() * ticksPerSecond;
    const SteeringLimits limits{locomotion.speed * ticks, locomotion.steering->turnRate * ticks,
                                locomotion.steering->lookAhead};
    const SteeringOutput steered =
        steer(senses.grid(), senses.self.body(), senses.self.position, intent.facing(), point, limits);
    intent.face(steered.facing);
    intent.move(directionOf(steered.facing), length(steered.velocity) / ticks);
    return !steered.trapped;
}

/// Makes the path a straight line to the destination, if nothing is in the way. That needs no search.
bool tryStraightLine(const Senses& senses, Intent& intent, const Destination& to, const Locomotion& locomotion) {
    const Vec2 from = senses.self.position;
    if (!to.point || !within(from, *to.point, longestStraightLine)) return false;
    const auto crossed = [&](Circle circle) {
        return within(circle.centre, nearestOnSegment(from, *to.point, circle.centre), circle.radius);
    };
    if (std::any_of(locomotion.avoid.begin(), locomotion.avoid.end(), crossed)) return false;
    // A large body may not fit where its prey stands, so the line is tested only until it would touch.
    const Vec2 stop = *to.point - limited(*to.point - from, std::max(senses.self.radius - 10, 0.0F));
    if (!senses.canWalkStraightTo(stop)) return false;
    CreaturePath& path = intent.mind.path;
    if (path.status != Status::Ready) {
        path.checkpointTick = senses.now();
        path.checkpoint = from;
    }
    path.status = Status::Ready;
    path.request.to = to;
    path.waypoints.assign(1, *to.point);
    path.breach.reset();
    path.openAtRevision = senses.grid().revision();
    return true;
}

void plan(const Senses& senses, Intent& intent, const Destination& to, const Locomotion& locomotion) {
    CreaturePath& path = intent.mind.path;
    if (tryStraightLine(senses, intent, to, locomotion)) return;
    if (path.status != Status::None && senses.now() - path.requestedAt < ticksBetweenSearches) return;
    path.request.purpose = locomotion.breaches ? PathRequest::Purpose::Breach : PathRequest::Purpose::Walk;
    path.request.to = to;
    path.request.avoid.assign(locomotion.avoid.begin(), locomotion.avoid.end());
    path.shortestAtRevision = senses.grid().revision();
    if (locomotion.breaches ? senses.canBreachTo(to) : senses.hasPathTo(to)) {
        intent.requestPath();
    } else {
        path.status = Status::Failed;
        path.requestedAt = senses.now();
        path.waypoints.clear();
    }
}

/// Whether the goal has moved enough to plan again. The farther off it is, the more it must move.
bool goalHasMoved(const Senses& senses, const CreaturePath& path, const Destination& to) {
    if (!to.point || !path.request.to.point) return to != path.request.to;
    const float slack = path.waypoints.empty() && path.status == Status::Ready ? 1 : 12;
    return !within(*to.point, *path.request.to.point,
                   std::max(slack, 0.2F * distance(senses.self.position, *to.point)));
}

/// Searches again after the grid has changed, in case a wall or a tree has fallen. The creature walks on meanwhile.
void seekShortCut(const Senses& senses, Intent& intent) {
    CreaturePath& path = intent.mind.path;
    if (path.waypoints.size() < 2 || path.shortestAtRevision == senses.grid().revision() || !senses.every(1)) return;
    path.shortestAtRevision = senses.grid().revision();
    const Vec2 from = senses.self.position;
    const float worthIt = (1 - clearGain) * lengthOf(from, std::views::reverse(path.waypoints)) - tileSize;
    if (distance(from, path.waypoints.front()) > worthIt) return;
    intent.requestPath();
    path.lengthToBeat = worthIt;
}

bool pathHasClosed(const Senses& senses, CreaturePath& path) {
    const Grid& grid = senses.grid();
    if (path.openAtRevision == grid.revision() || !senses.every(0.25F)) return false;
    path.openAtRevision = grid.revision();
    if (path.breach) return !grid.blocks(*path.breach, Mover::Monster);
    // A thinner body is tested, since brushing a corner is no reason for a new search.
    const Body thinner{senses.self.radius - std::min(4.0F, senses.self.radius / 2), senses.self.body().mover};
    Vec2 from = senses.self.position;
    for (auto next = path.waypoints.rbegin(); next != path.waypoints.rend(); from = *next++) {
        if (!walkable(grid, from, *next, thinner)) return true;
    }
    return false;
}

/// Once a second, checks that it has covered at least an eighth of the distance that its speed allows.
bool isStuck(const Senses& senses, CreaturePath& path, const Locomotion& locomotion) {
    if (senses.now() - path.checkpointTick < ticksBetweenChecks) return false;
    const float expected = locomotion.speed * senses.self.pace * secondsIn(ticksBetweenChecks);
    const bool stuck = within(senses.self.position, path.checkpoint, expected / 8);
    path.checkpointTick = senses.now();
    path.checkpoint = senses.self.position;
    return stuck;
}

/// Drops the waypoints that it has reached, and a near one from beside which it can already walk to the next.
void passWaypoints(const Senses& senses, std::vector<Vec2>& waypoints) {
    const Vec2 position = senses.self.position;
    while (!waypoints.empty() && within(position, waypoints.back(), cornerReach)) {
        const bool reached = within(position, waypoints.back(), waypoints.size() == 1 ? 3 : 1);
        if (!reached && (waypoints.size() == 1 || !senses.canWalkStraightTo(waypoints[waypoints.size() - 2]))) {
            return;
        }
        waypoints.pop_back();
    }
}

} // namespace

MoveStatus followPath(const Senses& senses, Intent& intent, const Locomotion& locomotion) {
    CreaturePath& path = intent.mind.path;
    intent.stand();
    if (path.status == Status::Failed || path.status == Status::None) return MoveStatus::Blocked;
    passWaypoints(senses, path.waypoints);
    if (path.waypoints.empty()) return path.status == Status::Ready ? MoveStatus::Arrived : MoveStatus::Moving;
    if (path.status == Status::Ready && (pathHasClosed(senses, path) || isStuck(senses, path, locomotion))) {
        // Something stands on the destination, so being beside it counts as arriving.
        if (path.waypoints.size() == 1 && within(senses.self.position, path.waypoints.back(), tileSize)) {
            path.waypoints.clear();
            return MoveStatus::Arrived;
        }
        path.status = Status::None;
        return MoveStatus::Blocked;
    }
    const bool trapped = !stepToward(senses, intent, path.waypoints.back(), locomotion);
    if (trapped && path.status == Status::Ready && senses.now() - path.requestedAt >= ticksBetweenSearches) {
        path.drop();
        return MoveStatus::Blocked;
    }
    return MoveStatus::Moving;
}

MoveStatus moveTo(const Senses& senses, Intent& intent, const Destination& to, const Locomotion& locomotion) {
    CreaturePath& path = intent.mind.path;
    const bool moved = path.status != Status::Waiting && goalHasMoved(senses, path, to);
    if (path.status == Status::None || path.status == Status::Failed || moved) plan(senses, intent, to, locomotion);
    if (path.status == Status::Ready) seekShortCut(senses, intent);
    // On the last leg it follows a moving goal exactly.
    if (path.status == Status::Ready && path.waypoints.size() == 1 && to != path.request.to) {
        tryStraightLine(senses, intent, to, locomotion);
    }
    const MoveStatus status = followPath(senses, intent, locomotion);
    if (status != MoveStatus::Blocked || path.status == Status::Failed) return status;
    plan(senses, intent, to, locomotion);
    return followPath(senses, intent, locomotion);
}

MoveStatus closeIn(const Senses& senses, Intent& intent, const Target& target, const Locomotion& locomotion) {
    const auto bearing = senses.bearingOf(target);
    if (!bearing) {
        intent.stand();
        return MoveStatus::Blocked;
    }
    if (senses.touches(*bearing)) {
        intent.confront(bearing->point);
        return MoveStatus::Arrived;
    }
    const auto* handle = std::get_if<StructureHandle>(&target);
    // A path ends in the middle of a tile beside a structure, which may be a step short of it.
    if (handle != nullptr && bearing->gap < tileSize / 2 && senses.canSee(bearing->point)) {
        intent.walkTo(bearing->point, locomotion.speed);
        return MoveStatus::Moving;
    }
    const Destination to = handle != nullptr ? Destination(senses.find(*handle)->footprint) : bearing->point;
    const MoveStatus status = moveTo(senses, intent, to, locomotion);
    if (status != MoveStatus::Arrived) return status;
    intent.walkTo(bearing->point, locomotion.speed);
    if (senses.every(1)) intent.mind.path.status = Status::None;
    return MoveStatus::Moving;
}

void seek(const Senses& senses, Intent& intent, Vec2 point, const Locomotion& locomotion) {
    const Vec2 position = senses.self.position;
    const Vec2 ahead = position + limited(point - position, tileSize / 2);
    if (senses.canWalkStraightTo(ahead)) {
        stepToward(senses, intent, ahead, locomotion);
        return;
    }
    intent.stand();
    const float most = locomotion.steering ? locomotion.steering->turnRate * senses.elapsed() : 180;
    intent.face(turnToward(intent.facing(), angleOf(point - position), most));
}

} // namespace stockade
