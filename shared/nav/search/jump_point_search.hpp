// Jump point search (Harabor and Grastien, 2011 and 2014).
//
// On open ground many paths are equally short, and plain A* explores them all. This follows only the one that takes its
// diagonal steps first, which turns only just past a corner. Those tiles, the jump points, are the only nodes, and the
// runs between them are read off rows of bits. It is optimal only where every tile costs the same.
#pragma once

#include "shared/nav/search/search_tree.hpp"

namespace stockade {

/// Expands a node: adds the jump points that follow it, and any tile of the goal on the way. Returns the work done.
int addJumpPoints(const WalkMap& map, const GoalArea& goal, SearchTree& tree, std::uint32_t number);

} // namespace stockade
