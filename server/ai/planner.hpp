#pragma once

#include "server/ai/mind.hpp"
#include "server/ai/ways.hpp"
#include "shared/nav/search/dijkstra_search.hpp"
#include "shared/nav/search/path_search.hpp"

#include <deque>

namespace stockade {

/// Runs the searches that units ask for, first come first served, within a budget of work for each tick.
class Planner {
public:
    /// The errand is in the unit's Journey, and the answer goes there.
    void requestErrand(UnitHandle unit) { errands_.push_back(unit); }
    /// The answer is the lumberjack's claim, and Mind::treeSought.
    void requestTree(UnitHandle lumberjack) { treeSeekers_.push_back(lumberjack); }

    /// `minds` are by the index of a unit's handle.
    void advance(World& world, const Ways& ways, std::span<Mind> minds);

private:
    // Each gives the work done, and says in the mind whether it has finished.
    int findPath(const World& world, const Ways& ways, const Unit& unit, Journey& journey, int budget);
    int findCover(const World& world, const Ways& ways, const Unit& unit, Journey& journey);
    int findTree(World& world, const Ways& ways, const Unit& unit, Mind& mind);

    std::deque<UnitHandle> errands_;
    PathSearch search_;
    std::optional<Tick> searchingFor_; ///< When the errand at the front was made, once its search has begun.
    DijkstraSearch coverFlood_;

    // A tree may be a whole map away, or not there at all, so those who seek one have a queue of their own.
    std::deque<UnitHandle> treeSeekers_;
    DijkstraSearch treeFlood_;
    bool floodingForTree_ = false;
};

} // namespace stockade
