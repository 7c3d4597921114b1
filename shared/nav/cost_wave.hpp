#pragma once

#include "shared/nav/clearance.hpp"
#include "shared/nav/slant.hpp"

namespace stockade {

/// What it costs to reach a goal from each tile, in Slant::costPerTile. Row by row, with a shut border round the map.
struct CostSheet {
    static constexpr std::uint32_t solid = 1;            ///< The lowest bit of any value: the body cannot stand here.
    static constexpr std::uint32_t highest = 0xE0000000; ///< Greater values stand for tiles that have no cost.
    static constexpr std::uint32_t shut = 0xFFFFFFFF;    ///< Solid, and not to be broken.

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

/// Fills a CostSheet in slices, by fast marching (Sethian, 1996) with a coarse queue (Yatziv and others, 2006).
class CostWave {
public:
    explicit CostWave(Body body) : body_(body) {}

    void begin(std::span<const Footprint> goals);
    /// Gives the work done.
    int advance(const Grid& grid, const BreachCost& breachCost, int workLimit);
    [[nodiscard]] bool finished() const { return seeded_ && waiting_ == 0 && walls_.empty(); }
    /// Once finished, the caller may swap it for another.
    [[nodiscard]] CostSheet& sheet() { return sheet_; }

private:
    static constexpr std::uint32_t grain = Slant::costPerTile / 8;

    /// Cells of about one cost, oldest first.
    struct Bucket {
        std::vector<std::uint32_t> cells;
        std::size_t taken = 0;

        void clear() { cells.clear(), taken = 0; }
    };

    void surveyRow(const Grid& grid, bool breaching, int y);
    void seed();
    Bucket& nextBucket();
    void spreadFrom(std::span<const std::uint32_t> cells, const Grid& grid, const BreachCost& breachCost);

    Body body_;
    std::vector<Footprint> goals_;
    CostSheet sheet_;
    int rowsSurveyed_ = 0;
    bool seeded_ = false;

    // The front: cells that have their cost, and have yet to pass it on. Its ring spans two tiles of cost.
    std::uint32_t key_ = 0;
    std::array<Bucket, 16> ring_;
    std::size_t waiting_ = 0;
    std::vector<std::uint64_t> walls_; ///< A heap of those too dear for the ring: the key, and below it the cell.
};

} // namespace stockade
