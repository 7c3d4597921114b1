#pragma once

#include "shared/nav/path_search.hpp"

namespace stockade {

/// Finds players' ways over one grid. It holds a dozen bytes a tile once first asked, so pilots on the same grid and
/// thread should share one.
class Wayfinder {
public:
    /// Does now what the first search would, which on a vast map takes many ticks.
    void prepare(const Grid& grid, Body body);

    /// The waypoints to a point or, if the body cannot get there, to the nearest spot within `slack` of it that it
    /// can get to. Empty if there is none.
    [[nodiscard]] std::vector<Vec2> find(const Grid& grid, Body body, Vec2 from, Vec2 to, float slack);

private:
    std::optional<WalkMap> map_;
    PathSearch search_;
};

/// A way that is being walked.
class Route {
public:
    /// Keeps the way that it has while that is open and still ends near the goal. False if there is no way.
    bool lead(Wayfinder& wayfinder, const Grid& grid, Body body, Vec2 from, Vec2 goal, float slack);
    void clear() { waypoints_.clear(); }

    /// A unit vector, or zero at the end. A waypoint within `stride` has been reached.
    [[nodiscard]] Vec2 heading(Vec2 from, float stride);

private:
    Vec2 goal_;
    std::vector<Vec2> waypoints_; ///< The next is last.
};

} // namespace stockade
