#include "shared/nav/search/jump_point_search.hpp"

namespace stockade {
namespace {

class JumpPointExpansion {
public:
    JumpPointExpansion(const WalkMap& map, const GoalArea& goal, SearchTree& tree, std::uint32_t parent)
        : map_(map), goal_(goal), tree_(tree), parent_(parent) {}

    int expand() {
        const SearchTree::Node node = tree_[parent_];
        if (parent_ == 0) {
            leaveRoot<0>(node.tile), leaveRoot<2>(node.tile), leaveRoot<4>(node.tile), leaveRoot<6>(node.tile);
            return work_;
        }
        switch (node.heading) {
        case 0: passCorner<0>(node.tile, node.cost); break;
        case 2: passCorner<2>(node.tile, node.cost); break;
        case 4: passCorner<4>(node.tile, node.cost); break;
        default: passCorner<6>(node.tile, node.cost); break;
        }
        return work_;
    }

private:
    static constexpr int turn(int heading, int eighths) { return (heading + eighths + 8) % 8; }
    [[nodiscard]] bool canMove(Tile tile, int heading) const { return ((map_.moves(tile) >> heading) & 1U) != 0; }

    template <int heading>
    void leaveRoot(Tile tile) {
        runStraight<heading>(tile, 0);
        runDiagonally<heading + 1>(tile, 0);
    }

    template <int heading>
    void passCorner(Tile tile, Cost cost) {
        runStraight<heading>(tile, cost);
        roundCorner<heading, 1>(tile, cost);
        roundCorner<heading, -1>(tile, cost);
    }

    /// The forced neighbours: those on a side that a corner hid from the tile before.
    template <int heading, int side>
    void roundCorner(Tile tile, Cost cost) {
        if (!canMove(tile, turn(heading, 2 * side)) || canMove(tile, turn(heading, 3 * side))) return;
        runStraight<turn(heading, 2 * side)>(tile, cost);
        runDiagonally<turn(heading, side)>(tile, cost);
    }

    template <int heading>
    void runDiagonally(Tile tile, Cost cost) {
        while (canMove(tile, heading)) {
            tile = tile + compass[heading];
            cost += diagonalCost;
            runStraight<turn(heading, 1)>(tile, cost);
            runStraight<turn(heading, -1)>(tile, cost);
            ++work_;
        }
    }

    /// Most runs end at a wall, which the map knows without a scan.
    template <int heading>
    void runStraight(Tile from, Cost cost) {
        if (((map_.jumpPointsAhead(from) >> heading) & 1U) != 0 || inLineWithGoal<heading>(from))
            scan<heading>(from, cost);
    }

    template <int heading>
    [[nodiscard]] bool inLineWithGoal(Tile tile) const {
        constexpr auto across = heading % 4 == 0 ? &Tile::y : &Tile::x;
        return static_cast<unsigned>(tile.*across - firstGoalLine_.*across) <
               static_cast<unsigned>(goalLineCount_.*across);
    }

    template <int heading>
    void scan(Tile from, Cost cost) {
        const int steps = std::min(map_.stepsToStop<heading>(from), stepsToGoal<heading>(from));
        const Tile tile = from + times(compass[heading], steps);
        // A closed tile has no moves, and an open one has at least the way back.
        if (map_.moves(tile) == 0) return;
        cost += straightCost * steps;
        const std::size_t cell = map_.cellOf(tile);
        if (tree_.improves(cell, cost))
            tree_.add(cell, {tile, cost, heading, parent_}, cost + goal_.estimateFrom(tile));
    }

    template <int heading>
    [[nodiscard]] int stepsToGoal(Tile from) const {
        constexpr int never = maxMapSide + 1;
        constexpr auto along = heading % 4 == 0 ? &Tile::x : &Tile::y;
        constexpr auto across = heading % 4 == 0 ? &Tile::y : &Tile::x;
        if (!inLineWithGoal<heading>(from)) return never;
        const int spare = goal_.fringe - goal_.offset(from).*across;
        const int toFirst = goal_.first.*along - spare - from.*along;
        const int toLast = goal_.last.*along + spare - from.*along;
        if (heading < 4) return toLast < 0 ? never : std::max(toFirst, 0);
        return toFirst > 0 ? never : std::max(-toLast, 0);
    }

    const WalkMap& map_;
    GoalArea goal_;
    SearchTree& tree_;
    std::uint32_t parent_;
    /// The first column and row that pass through the goal area.
    Tile firstGoalLine_ = goal_.first - Tile{goal_.fringe, goal_.fringe};
    Tile goalLineCount_ = goal_.last + Tile{goal_.fringe + 1, goal_.fringe + 1} - firstGoalLine_;
    int work_ = 5;
};

} // namespace

int addJumpPoints(const WalkMap& map, const GoalArea& goal, SearchTree& tree, std::uint32_t number) {
    return JumpPointExpansion(map, goal, tree, number).expand();
}

} // namespace stockade
