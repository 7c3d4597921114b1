#pragma once

#include "shared/nav/fields/horde_routes.hpp"
#include "shared/nav/search/path_search.hpp"

namespace stockade {

/// Finds paths for pilots over one grid. It holds a dozen bytes a tile once first asked, so pilots on the same grid and
/// thread should share one.
class Pathfinder {
public:
    /// Builds the walk map now. Otherwise the first search does, which on a vast map takes as long as many ticks.
    void prepare(const Grid& grid, Body body);

    /// The waypoints to a point or, if the body cannot get there, to the nearest spot within `slack` of it that it
    /// can get to. Empty if there is none.
    [[nodiscard]] std::vector<Vec2> find(const Grid& grid, Body body, Vec2 from, Vec2 to, float slack);

    /// Whether there is a path to beside a footprint. It only compares regions, so it is cheap.
    [[nodiscard]] bool connected(const Grid& grid, Body body, Vec2 from, Footprint to);

    /// The routes of tonight's horde, as a builder is shown them. They are worked out again at most once a second.
    [[nodiscard]] std::span<const HordeRoute> routes(const Scene& scene);

private:
    std::vector<HordeRoute> routes_;
    std::optional<Tick> routedAt_;
    std::optional<WalkMap> map_;
    PathSearch search_;
};

/// The path that one pilot is walking.
class PathFollower {
public:
    /// Searches for a path, unless the present one is still open and ends near the goal. False if there is none.
    bool setGoal(Pathfinder& pathfinder, const Grid& grid, Body body, Vec2 from, Vec2 goal, float slack);
    void clear() { waypoints_.clear(); }

    /// The unit vector to the next waypoint, or zero at the end. A waypoint within `stride` counts as reached.
    [[nodiscard]] Vec2 heading(Vec2 from, float stride);

private:
    Vec2 goal_;
    std::vector<Vec2> waypoints_; ///< In reverse order: the next is at the back.
};

} // namespace stockade
