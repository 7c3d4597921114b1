#include "shared/nav/search/path_search.hpp"

#include "shared/nav/search/jump_point_search.hpp"

#include <cassert>
#include <numbers>

namespace stockade {
namespace {

/// Each tile inside a circle to be avoided counts as this many more.
constexpr Cost avoidedTileCost = 12 * straightCost;

/// A breacher's plan goes through walls, but its body is a monster's.
Body solidBody(Body body) { return body.mover == Mover::Breacher ? Body{body.radius, Mover::Monster} : body; }

/// Finds the first step of a route for which `test(tile, heading)` holds, and returns the tile that it leads to.
template <class Test>
std::optional<Tile> findStep(std::span<const Tile> route, Test test) {
    for (std::size_t leg = 1; leg < route.size(); ++leg) {
        const Tile run = route[leg] - route[leg - 1];
        const Tile step{std::clamp(run.x, -1, 1), std::clamp(run.y, -1, 1)};
        const auto heading = static_cast<int>(std::find(compass.begin(), compass.end(), step) - compass.begin());
        for (Tile tile = route[leg - 1]; tile != route[leg]; tile = tile + step) {
            if (test(tile, heading)) return tile + step;
        }
    }
    return std::nullopt;
}

/// The expansion of plain A*, for when tiles differ in cost.
struct AStarExpansion {
    const Grid& grid;
    const WalkMap& map;
    const PathQuery& query;
    const GoalArea& goal;
    SearchTree& tree;

    [[nodiscard]] bool walled(Tile tile) const {
        return query.body.mover == Mover::Breacher && obstacleAt(grid, tile, solidBody(query.body));
    }

    [[nodiscard]] Cost penalty(Tile tile) const {
        Cost extra = 0;
        if (query.breachCost && walled(tile)) {
            extra +=
                static_cast<Cost>(breachPenalty(grid, tile, solidBody(query.body), query.breachCost) * straightCost);
        }
        const auto covers = [&](Circle circle) { return circle.contains(centreOf(tile)); };
        return extra + (std::any_of(query.avoid.begin(), query.avoid.end(), covers) ? avoidedTileCost : 0);
    }

    /// Walls are entered and left squarely, and their corners are not cut.
    [[nodiscard]] bool brushesWall(Tile from, Tile to) const {
        return walled(from) || walled(to) || walled({from.x, to.y}) || walled({to.x, from.y});
    }

    int operator()(std::uint32_t number) const {
        const SearchTree::Node node = tree[number];
        for (unsigned moves = map.moves(node.tile); moves != 0; moves &= moves - 1) {
            const int heading = std::countr_zero(moves);
            const Tile tile = node.tile + compass[heading];
            const std::size_t cell = map.cellOf(tile);
            Cost cost = node.cost + stepCost(heading);
            if (!tree.improves(cell, cost) || (heading % 2 == 1 && brushesWall(node.tile, tile))) continue;
            cost += penalty(tile);
            if (tree.improves(cell, cost))
                tree.add(cell, {tile, cost, heading, number}, cost + goal.estimateFrom(tile));
        }
        return 12;
    }
};

} // namespace

void PathSearch::begin(const PathQuery& query) {
    query_ = query;
    avoid_.assign(query.avoid.begin(), query.avoid.end());
    status_ = PathStatus::Searching;
    startedAtVersion_.reset();
    route_.clear();
    waypoints_.clear();
}

bool PathSearch::startTree(const WalkMap& map) {
    if (!map.connected(query_.from, query_.to)) return false;
    const Tile start = *map.startTile(query_.from);
    goal_ = map.goalArea(query_.to);
    // At worst a jump goes right across the map, directly away from the goal.
    Cost maxRise = 2 * diagonalCost * std::max(map.width(), map.height()) + avoidedTileCost;
    if (query_.breachCost) maxRise += static_cast<Cost>(maxBreachCost) * straightCost;
    tree_.restart(map, start, goal_.estimateFrom(start), maxRise);
    startedAtVersion_ = map.version();
    arrival_.reset();
    return true;
}

// The main loop of A*. Returns whether the search is over. The open list is only approximately in order, so a path to
// the goal is accepted only once no open node could beat it.
template <class Expand>
bool PathSearch::grow(const WalkMap& map, int workLimit, int& work, Expand expand) {
    const auto estimateOf = [&](std::uint32_t number) {
        return tree_[number].cost + goal_.estimateFrom(tree_[number].tile);
    };
    Cost toBeat = arrival_ ? estimateOf(*arrival_) : std::numeric_limits<Cost>::max();
    while (work < workLimit) {
        const auto number = tree_.take(map);
        if (!number || tree_.lowestEstimate() >= toBeat) return true;
        if (arrival_ && estimateOf(*number) >= toBeat) continue;
        if (goal_.contains(tree_[*number].tile)) {
            arrival_ = number;
            toBeat = estimateOf(*number);
        } else {
            work += expand(*number);
        }
    }
    return false;
}

PathProgress PathSearch::advanceRoute(const Grid& grid, const WalkMap& map, int workLimit) {
    assert(map.serves(query_.body));
    query_.avoid = avoid_;
    const bool evenGround = avoid_.empty() && query_.body.mover != Mover::Breacher;
    const auto jump = [&](std::uint32_t number) { return addJumpPoints(map, goal_, tree_, number); };
    int work = 0;
    while (status_ == PathStatus::Searching) {
        if (!startedAtVersion_ && !startTree(map)) {
            status_ = PathStatus::Unreachable;
            return {status_, work + 1};
        }
        const bool done = evenGround ? grow(map, workLimit, work, jump)
                                     : grow(map, workLimit, work, AStarExpansion{grid, map, query_, goal_, tree_});
        if (!done) break;
        // A change to the map restarts a search only if it spoils the result. Otherwise players who keep building would
        // stop a long search from ever finishing.
        if (arrival_) tree_.traceRoute(*arrival_, route_);
        if (startedAtVersion_ == map.version()) {
            status_ = arrival_ ? PathStatus::Found : PathStatus::Unreachable;
        } else if (arrival_ && routeIsOpen(map)) {
            status_ = PathStatus::Found;
        } else {
            startedAtVersion_.reset();
        }
    }
    return {status_, work};
}

PathProgress PathSearch::advance(const Grid& grid, const WalkMap& map, int workLimit) {
    PathProgress progress = advanceRoute(grid, map, workLimit);
    if (progress.status != PathStatus::Found || !waypoints_.empty()) return progress;
    const Body body = solidBody(query_.body);
    for (const Tile tile : route_) waypoints_.push_back(centreOf(tile));
    const auto point = query_.to.point;
    if (point && walkable(grid, waypoints_.back(), *point, body)) waypoints_.push_back(*point);
    progress.work += pullString(grid, body, query_.from, waypoints_, avoid_);
    return progress;
}

bool PathSearch::routeIsOpen(const WalkMap& map) const {
    return map.open(route_.back()) &&
           !findStep(route_, [&](Tile tile, int heading) { return ((map.moves(tile) >> heading) & 1U) == 0; });
}

double PathSearch::routeLength() const {
    double length = 0;
    for (std::size_t leg = 1; leg < route_.size(); ++leg) {
        const Tile run = route_[leg] - route_[leg - 1];
        length += std::max(std::abs(run.x), std::abs(run.y)) * (run.x != 0 && run.y != 0 ? std::numbers::sqrt2 : 1);
    }
    return length;
}

std::optional<Tile> PathSearch::firstBreach(const Grid& grid) const {
    const Body body = solidBody(query_.body);
    const auto barred = findStep(
        route_, [&](Tile tile, int heading) { return obstacleAt(grid, tile + compass[heading], body).has_value(); });
    return barred ? obstacleAt(grid, *barred, body) : std::nullopt;
}

} // namespace stockade
