#pragma once

#include "shared/nav/map/walk_map.hpp"
#include "shared/nav/search/bucket_queue.hpp"

namespace stockade {

/// The open and closed lists of A* and of Dijkstra's search: the cheapest paths found so far, and the nodes still to
/// expand. Each cell is stamped with the number of the search that wrote it, so a restart clears nothing, and a search
/// costs only what it touches however large the map is.
class SearchTree {
public:
    /// Nodes come out in order of their estimates to within this, about a fifth of a tile.
    static constexpr Cost bucketWidth = 32;

    struct Node {
        Tile tile;
        Cost cost = 0;
        int heading = 0;          ///< The heading of the step that reached it.
        std::uint32_t parent = 0; ///< The root, node 0, is its own parent.
    };

    /// `maxRise` bounds how far a node's estimate can be above its parent's.
    void restart(const WalkMap& map, Tile root, Cost estimate, Cost maxRise);

    [[nodiscard]] bool improves(std::size_t cell, Cost cost) const { return cost < costAt(cell); }

    /// Opens a node whose cost `improves` on its cell's. `estimate` is A*'s f: that cost plus the heuristic.
    void add(std::size_t cell, const Node& node, Cost estimate) {
        best_[cell] = {search_, node.cost};
        queue_.push(estimate / bucketWidth, static_cast<std::uint32_t>(nodes_.size()));
        nodes_.push_back(node);
    }

    /// Pops the open node with the lowest estimate, skipping any that a cheaper path has since replaced.
    std::optional<std::uint32_t> take(const WalkMap& map) {
        while (!queue_.empty()) {
            const std::uint32_t number = queue_.pop();
            if (best_[map.cellOf(nodes_[number].tile)].cost == nodes_[number].cost) return number;
        }
        return std::nullopt;
    }

    /// No node that is still to be taken has an estimate below this.
    [[nodiscard]] Cost lowestEstimate() const { return queue_.key() * bucketWidth; }
    [[nodiscard]] const Node& operator[](std::uint32_t number) const { return nodes_[number]; }
    /// The ends of the straight and diagonal runs from the root to a node. Between nodes the diagonal comes first.
    void traceRoute(std::uint32_t number, std::vector<Tile>& route) const;

private:
    struct Best {
        std::uint32_t search = 0; ///< The cost is valid only if this is the number of the current search.
        Cost cost = 0;
    };

    /// The greatest Cost for a cell that this search has not reached. A mask avoids a branch that predicts badly.
    [[nodiscard]] Cost costAt(std::size_t cell) const {
        return best_[cell].cost | (Cost{0} - Cost{best_[cell].search != search_});
    }

    std::vector<Best> best_;
    std::vector<Node> nodes_;
    BucketQueue<std::uint32_t> queue_;
    std::uint32_t search_ = 0;
};

} // namespace stockade
