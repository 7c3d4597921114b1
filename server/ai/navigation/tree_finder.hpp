// Finding and reserving trees for lumberjacks.
//
// A tree may be a whole map away, or not there at all, so these searches have a queue and a budget apart from paths.
// Each finds the nearest tree that no other living lumberjack has claimed, and claims it. A claim is held in the
// lumberjack's mind, so it lapses when the lumberjack gives it up or dies, and the world knows nothing of it.
#pragma once

#include "server/ai/agent/mind.hpp"
#include "shared/nav/search/dijkstra_search.hpp"

#include <deque>
#include <span>

namespace stockade {

class TreeFinder {
public:
    /// Queues a lumberjack. The answer goes to its Mind::claimedTree and Mind::treeSearchEndedAt.
    void request(UnitHandle lumberjack) { queue_.push_back(lumberjack); }
    /// One tick's work. `minds` is indexed by the index of a unit's handle.
    void advance(const World& world, const WalkMaps& maps, std::span<Mind> minds);

private:
    /// Returns the work done, and leaves Mind::seekingTree set if it has not finished.
    int searchFor(const World& world, const WalkMap& map, const Unit& seeker, std::span<Mind> minds);
    [[nodiscard]] const Structure* freeTreeBeside(const World& world, Tile tile, UnitHandle seeker,
                                                  std::span<const Mind> minds) const;

    std::deque<UnitHandle> queue_;
    DijkstraSearch search_;
    bool searching_ = false; ///< The search for the lumberjack at the front of the queue has begun.
    /// By the index of a tree's handle: the last lumberjack to claim it, who may have given it up since.
    std::vector<UnitHandle> claimants_;
};

} // namespace stockade
