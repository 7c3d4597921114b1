#include "server/ai/navigation/path_planner.hpp"

#include "server/ai/navigation/breach_cost.hpp"
#include "server/ai/navigation/budgets.hpp"
#include "server/ai/navigation/cover.hpp"

#include <cassert>

namespace stockade {
namespace {

using Status = CreaturePath::Status;

/// Gives a creature the result of its search. No waypoints means that it failed.
void answer(CreaturePath& path, const World& world, const Unit& unit, std::span<const Vec2> waypoints) {
    path.status = waypoints.empty() ? Status::Failed : Status::Ready;
    path.waypoints.assign(waypoints.rbegin(), waypoints.rend());
    path.breach.reset();
    path.openAtRevision = world.grid.revision();
    path.checkpointTick = world.now;
    path.checkpoint = unit.position;
}

} // namespace

void PathPlanner::advance(const World& world, const WalkMaps& maps, std::span<Mind> minds) {
    for (int budget = pathBudget(world); budget > 0 && !queue_.empty(); budget -= workPerRequest) {
        if (const Unit* unit = world.present(queue_.front())) {
            CreaturePath& path = minds[unit->handle.index].path;
            assert(path.queued);
            if (path.status == Status::Waiting) {
                budget -= path.request.purpose == PathRequest::Purpose::Cover
                              ? planCover(world, maps, *unit, path)
                              : planPath(world, maps, *unit, path, budget);
            }
            if (path.status == Status::Waiting) break;
            path.queued = false;
        }
        queue_.pop_front();
        searchingFor_.reset();
    }
}

int PathPlanner::planPath(const World& world, const WalkMaps& maps, const Unit& unit, CreaturePath& path, int budget) {
    const bool breaches = path.request.purpose == PathRequest::Purpose::Breach;
    const Body body = breaches ? Body{unit.radius, Mover::Breacher} : unit.body();
    if (searchingFor_ != path.requestedAt) {
        search_.begin(
            {body, unit.position, path.request.to, path.request.avoid, breaches ? breachCostIn(world) : BreachCost{}});
        searchingFor_ = path.requestedAt;
    }
    const PathProgress progress = search_.advance(world.grid, maps[body], budget);
    if (progress.status == PathStatus::Unreachable) answer(path, world, unit, {});
    if (progress.status != PathStatus::Found) return progress.work;
    if (path.lengthToBeat && lengthOf(unit.position, search_.waypoints()) > *path.lengthToBeat) {
        path.status = Status::Ready;
    } else {
        answer(path, world, unit, search_.waypoints());
        if (breaches) path.breach = search_.firstBreach(world.grid);
    }
    return progress.work;
}

int PathPlanner::planCover(const World& world, const WalkMaps& maps, const Unit& unit, CreaturePath& path) {
    const CoverPath cover = findCover(world, maps[unit.body()], coverSearch_, unit, path.request.threat);
    if (!cover.waypoints.empty()) path.request.to = cover.waypoints.back();
    answer(path, world, unit, cover.waypoints);
    return cover.work;
}

} // namespace stockade
