#include "server/ai/navigation/tree_finder.hpp"

#include "server/ai/navigation/budgets.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {

void TreeFinder::advance(const World& world, const WalkMaps& maps, std::span<Mind> minds) {
    for (int budget = treeBudget; budget > 0 && !queue_.empty(); budget -= workPerRequest) {
        if (const Unit* unit = world.present(queue_.front())) {
            budget -= searchFor(world, maps[unit->body()], *unit, minds);
            if (minds[unit->handle.index].seekingTree) break;
        }
        queue_.pop_front();
        searching_ = false;
    }
}

int TreeFinder::searchFor(const World& world, const WalkMap& map, const Unit& seeker, std::span<Mind> minds) {
    Mind& mind = minds[seeker.handle.index];
    assert(mind.seekingTree);
    std::vector<Circle>& dangers = mind.path.request.avoid;
    const auto besideTree = [&](Tile tile) {
        return freeTreeBeside(world, tile, seeker.handle, minds) != nullptr &&
               std::ranges::none_of(dangers, [&](Circle danger) { return danger.contains(centreOf(tile)); });
    };
    const DijkstraResult found = std::exchange(searching_, true)
                                     ? search_.resume(map, {.work = treeBudget}, besideTree)
                                     : search_.nearest(map, seeker.position, {.work = treeBudget}, besideTree);
    if (found.tile) {
        mind.claimedTree = freeTreeBeside(world, *found.tile, seeker.handle, minds)->handle;
        claimants_.resize(std::max<std::size_t>(claimants_.size(), mind.claimedTree.index + 1));
        claimants_[mind.claimedTree.index] = seeker.handle;
    }
    if (found.exhausted && !dangers.empty()) {
        // A tree near a monster is better than none, so it starts again.
        dangers.clear();
        searching_ = false;
    } else if (found.tile || found.exhausted) {
        mind.seekingTree = false;
        mind.treeSearchEndedAt = world.now;
    }
    return found.work;
}

const Structure* TreeFinder::freeTreeBeside(const World& world, Tile tile, UnitHandle seeker,
                                            std::span<const Mind> minds) const {
    const auto isClaimed = [&](StructureHandle tree) {
        const UnitHandle claimant = tree.index < claimants_.size() ? claimants_[tree.index] : UnitHandle{};
        return claimant != seeker && world.present(claimant) != nullptr && minds[claimant.index].claimedTree == tree;
    };
    for (const Tile step : straightSteps) {
        if (world.grid.obstacle(tile + step) != Obstacle::Tree) continue;
        const Structure* tree = world.structures.at(tile + step);
        if (!isClaimed(tree->handle)) return tree;
    }
    return nullptr;
}

} // namespace stockade
