#pragma once

#include "shared/nav/bucket_queue.hpp"
#include "shared/nav/walk_map.hpp"

namespace stockade {

/// The cheapest ways found so far from one tile to others, and which of them to look beyond next. Starting again
/// clears nothing, so a search costs what it touches however large the map is.
class SearchTree {
public:
    /// Nodes come out in order of their estimates to within this, about a fifth of a tile.
    static constexpr Cost grain = 32;

    struct Node {
        Tile tile;
        Cost cost = 0;
        int heading = 0;          ///< Of the last step to it.
        std::uint32_t parent = 0; ///< The root, node 0, is its own.
    };

    /// `mostRise` bounds how far a node's estimate can be above its parent's.
    void restart(const WalkMap& map, Tile root, Cost estimate, Cost mostRise);

    [[nodiscard]] bool improves(std::size_t cell, Cost cost) const { return cost < costAt(cell); }

    /// Records a way that `improves` on any other to its cell. `estimate` is of the whole route through it.
    void add(std::size_t cell, const Node& node, Cost estimate) {
        best_[cell] = {search_, node.cost};
        queue_.push(estimate / grain, static_cast<std::uint32_t>(nodes_.size()));
        nodes_.push_back(node);
    }

    /// The number of the most promising node not yet taken.
    std::optional<std::uint32_t> take(const WalkMap& map) {
        while (!queue_.empty()) {
            const std::uint32_t number = queue_.pop();
            if (best_[map.cellOf(nodes_[number].tile)].cost == nodes_[number].cost) return number;
        }
        return std::nullopt;
    }

    /// No node that is still to be taken has an estimate below this.
    [[nodiscard]] Cost lowestEstimate() const { return queue_.key() * grain; }
    [[nodiscard]] const Node& operator[](std::uint32_t number) const { return nodes_[number]; }
    /// The ends of the straight and diagonal runs from the root to a node. Between nodes the diagonal comes first.
    void traceRoute(std::uint32_t number, std::vector<Tile>& route) const;

private:
    struct Best {
        std::uint32_t search = 0; ///< The cost counts only if this is the current one.
        Cost cost = 0;
    };

    [[nodiscard]] Cost costAt(std::size_t cell) const {
        return best_[cell].cost | (Cost{0} - Cost{best_[cell].search != search_});
    }

    std::vector<Best> best_;
    std::vector<Node> nodes_;
    BucketQueue<std::uint32_t> queue_;
    std::uint32_t search_ = 0;
};

} // namespace stockade
