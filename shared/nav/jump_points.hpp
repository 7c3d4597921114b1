#pragma once

#include "shared/nav/search_tree.hpp"

namespace stockade {

/// Adds to the tree the jump points that follow a node, and any tile of the goal on the way. Gives the work done.
int addJumpPoints(const WalkMap& map, const GoalArea& goal, SearchTree& tree, std::uint32_t number);

} // namespace stockade
