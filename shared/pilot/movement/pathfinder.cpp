#include "shared/pilot/movement/pathfinder.hpp"

namespace stockade {
namespace {

/// Enough to cross any ordinary map. It keeps a vast maze from stalling a tick.
constexpr int maxSearchWork = 300'000;

} // namespace

void Pathfinder::prepare(const Grid& grid, Body body) {
    if (!map_ || !map_->serves(body)) map_.emplace(grid, body);
    map_->refresh(grid);
}

std::vector<Vec2> Pathfinder::find(const Grid& grid, Body body, Vec2 from, Vec2 to, float slack) {
    if (walkable(grid, from, to, body)) return {to};
    prepare(grid, body);
    const auto start = map_->startTile(from);
    if (!start) return {};
    const Region region = map_->region(*start);
    const auto end = map_->region(tileAt(to)) == region ? to : map_->nearestFree(to, slack, region);
    if (!end) return {};
    search_.begin({.body = body, .from = from, .to = *end});
    if (search_.advance(grid, *map_, maxSearchWork).status != PathStatus::Found) return {};
    return search_.waypoints();
}

bool Pathfinder::connected(const Grid& grid, Body body, Vec2 from, Footprint to) {
    prepare(grid, body);
    return map_->connected(from, to);
}

std::span<const HordeRoute> Pathfinder::routes(const Scene& scene) {
    if (!routedAt_ || std::abs(scene.now - *routedAt_) >= ticksPerSecond) {
        routedAt_ = scene.now;
        routes_ = hordeRoutes(scene);
    }
    return routes_;
}

bool PathFollower::setGoal(Pathfinder& pathfinder, const Grid& grid, Body body, Vec2 from, Vec2 goal, float slack) {
    // The farther off the goal is, the more it can move before the first part of the way changes.
    if (!waypoints_.empty() && within(goal, goal_, distance(from, goal) / 8) &&
        walkable(grid, from, waypoints_.back(), body)) {
        return true;
    }
    goal_ = goal;
    waypoints_ = pathfinder.find(grid, body, from, goal, slack);
    std::ranges::reverse(waypoints_);
    return !waypoints_.empty();
}

Vec2 PathFollower::heading(Vec2 from, float stride) {
    while (!waypoints_.empty() && within(from, waypoints_.back(), stride)) waypoints_.pop_back();
    return waypoints_.empty() ? Vec2{} : normalised(waypoints_.back() - from);
}

} // namespace stockade
