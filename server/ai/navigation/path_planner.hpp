// Time-sliced path planning.
//
// A thousand creatures may ask for paths on one tick. Their requests wait in one queue, first come first served, and
// each tick does a fixed amount of searching; a search that does not fit goes on at the next. The planner only reads
// the world. It writes each answer to the mind of the creature that asked.
#pragma once

#include "server/ai/agent/mind.hpp"
#include "shared/nav/search/dijkstra_search.hpp"
#include "shared/nav/search/path_search.hpp"

#include <deque>
#include <span>

namespace stockade {

class PathPlanner {
public:
    /// Queues a creature. Its request is read from its Mind::path when its turn comes.
    void request(UnitHandle unit) { queue_.push_back(unit); }
    /// One tick's work. `minds` is indexed by the index of a unit's handle.
    void advance(const World& world, const WalkMaps& maps, std::span<Mind> minds);

private:
    // Each returns the work done, and leaves the path's status as Waiting if it has not finished.
    int planPath(const World& world, const WalkMaps& maps, const Unit& unit, CreaturePath& path, int budget);
    int planCover(const World& world, const WalkMaps& maps, const Unit& unit, CreaturePath& path);

    std::deque<UnitHandle> queue_;
    PathSearch search_;
    /// The `requestedAt` of the search in progress, which tells if the creature has replaced its request since.
    std::optional<Tick> searchingFor_;
    DijkstraSearch coverSearch_;
};

} // namespace stockade
