// A* pathfinding, in time slices.
//
// It finds the shortest eight-connected path that cuts no corner. Nodes are expanded by jump point search, or one
// neighbour at a time when walls to break or circles to avoid make tiles differ in cost. The path is then smoothed by
// string pulling. A search stops when its budget of work is spent and goes on at the next call, so a long one takes
// more ticks and never a longer tick. The map may change between calls; a path that is returned is open at that moment.
#pragma once

#include "shared/nav/search/search_tree.hpp"
#include "shared/nav/search/string_pulling.hpp"

#include <limits>

namespace stockade {

/// Everything in this layer counts work in one unit: a tile looked at, which takes about ten nanoseconds.
inline constexpr int unlimitedWork = std::numeric_limits<int>::max() / 2;

struct PathQuery {
    Body body;
    Vec2 from;
    Destination to;
    /// Areas to go round, unless the detour is very long or there is none. The search copies them.
    std::span<const Circle> avoid;
    /// With a body whose mover is Breacher: what each wall in the way costs. It is called until the search ends.
    BreachCost breachCost;
};

enum class PathStatus : std::uint8_t { Searching, Found, Unreachable };

struct PathProgress {
    PathStatus status = PathStatus::Searching;
    int work = 0; ///< Done in this call. It passes the limit by at most one expansion and the string pulling.
};

/// Runs one search at a time. Keep one and reuse it: it serves any map, and allocates only until it has seen its
/// largest search.
class PathSearch {
public:
    /// Abandons any search in progress.
    void begin(const PathQuery& query);
    /// Works on the search. `map` must be the one for the query's body, and up to date with the grid.
    PathProgress advance(const Grid& grid, const WalkMap& map, int workLimit = unlimitedWork);
    /// The same, but stops at route() and makes no waypoints.
    PathProgress advanceRoute(const Grid& grid, const WalkMap& map, int workLimit = unlimitedWork);

    /// Once found: at least one point, each `walkable` from the one before and the first from the start, except
    /// through walls that are to be breached. The last is the destination if the body fits there, else a tile's centre.
    [[nodiscard]] const std::vector<Vec2>& waypoints() const { return waypoints_; }
    /// Once found: the path before string pulling, as its first tile, the tiles where it may turn, and its last.
    [[nodiscard]] const std::vector<Tile>& route() const { return route_; }
    /// The length of route(), in tiles.
    [[nodiscard]] double routeLength() const;
    /// Once found for a breacher: the first wall or gate that it must break, if any.
    [[nodiscard]] std::optional<Tile> firstBreach(const Grid& grid) const;

private:
    bool startTree(const WalkMap& map);
    template <class Expand>
    bool grow(const WalkMap& map, int workLimit, int& work, Expand expand);
    [[nodiscard]] bool routeIsOpen(const WalkMap& map) const;

    PathQuery query_;
    std::vector<Circle> avoid_;
    PathStatus status_ = PathStatus::Unreachable;
    std::optional<std::uint64_t> startedAtVersion_; ///< The map's version when the tree was started.
    GoalArea goal_;
    SearchTree tree_;
    std::optional<std::uint32_t> arrival_; ///< The cheapest node in the goal so far.
    std::vector<Tile> route_;
    std::vector<Vec2> waypoints_;
};

} // namespace stockade
