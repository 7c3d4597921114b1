// The fast marching method (Sethian, 1996), with an untidy priority queue (Yatziv and others, 2006).
//
// It finds the cost from every tile to the nearest goal. Like Dijkstra's search it spreads outward from the goals, but
// it derives each tile's cost from two neighbours, as a wave would cross it (eikonal.hpp). Costs are therefore close to
// true distances, and not those of a grid's eight moves. The front is a ring of buckets, each an eighth of a tile wide.
// A step on open ground always lands within the ring; walls and dangerous ground cost far more, and wait in a heap.
#pragma once

#include "shared/nav/fields/eikonal.hpp"
#include "shared/nav/map/clearance.hpp"
#include "shared/world/map/danger_map.hpp"

namespace stockade {

/// The cost from each tile to the nearest goal, of which EikonalStep::costPerTile make one tile. Cells are row by row,
/// with a closed border round the map.
struct IntegrationField {
    static constexpr std::uint32_t solid = 1;            ///< The lowest bit of any value: the body cannot stand here.
    static constexpr std::uint32_t highest = 0xE0000000; ///< Greater values stand for tiles that have no cost.
    static constexpr std::uint32_t closed = 0xFFFFFFFF;  ///< Solid, and not to be broken.

    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> costs;

    [[nodiscard]] bool contains(Tile tile) const {
        return static_cast<unsigned>(tile.x) < static_cast<unsigned>(width) &&
               static_cast<unsigned>(tile.y) < static_cast<unsigned>(height);
    }
    [[nodiscard]] int stride() const { return width + 2; }
    [[nodiscard]] std::uint32_t cellOf(Tile tile) const { return (tile.y + 1) * stride() + tile.x + 1; }
};

/// Fills an IntegrationField, a slice at a time.
class FastMarching {
public:
    explicit FastMarching(Body body) : body_(body) {}

    void begin(std::span<const Footprint> goals, const DangerMap& danger);
    /// Does about `workLimit` of work at most, and returns how much.
    int advance(const Grid& grid, const BreachCost& breachCost, int workLimit);
    [[nodiscard]] bool finished() const { return seeded_ && waiting_ == 0 && deferred_.empty(); }
    /// The result. Once it is finished, the caller may take it by swapping in an old one to be reused.
    [[nodiscard]] IntegrationField& field() { return field_; }
    [[nodiscard]] const DangerMap& danger() const { return danger_; }

private:
    static constexpr std::uint32_t bucketWidth = EikonalStep::costPerTile / 8;

    /// Cells of about one cost, oldest first.
    struct Bucket {
        std::vector<std::uint32_t> cells;
        std::size_t taken = 0;

        void clear() { cells.clear(), taken = 0; }
    };

    void markSolidTiles(const Grid& grid, bool breaching, int y);
    void seed();
    Bucket& nextBucket();
    void defer(std::uint32_t cell, std::uint32_t cost);
    void spreadFrom(std::span<const std::uint32_t> cells, const Grid& grid, const BreachCost& breachCost);

    Body body_;
    std::vector<Footprint> goals_;
    DangerMap danger_;
    IntegrationField field_;
    int rowsMarked_ = 0;
    bool seeded_ = false;

    // The front: cells that have their cost, and have yet to pass it on. Its ring spans two tiles of cost.
    std::uint32_t key_ = 0;
    std::array<Bucket, 16> ring_;
    std::size_t waiting_ = 0;             ///< The number of cells in the ring.
    std::vector<std::uint64_t> deferred_; ///< A min-heap of the front's costly cells, each as `key << 32 | cell`.
};

} // namespace stockade
