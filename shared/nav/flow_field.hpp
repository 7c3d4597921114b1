#pragma once

#include "shared/nav/bucket_queue.hpp"
#include "shared/nav/clearance.hpp"
#include "shared/nav/compass.hpp"

namespace stockade {

/// The way to the nearest of some goals from every tile, for any number of bodies of one size to read. It is built
/// in slices beside the field in use, and replaces it when whole. Any number of threads may read between slices.
///
/// Costs are those of a spreading wave (fast marching) and not of a grid's eight moves, so a horde crosses open
/// ground at any angle and keeps its breadth, where it would otherwise file along rows and diagonals.
class FlowField {
public:
    static constexpr int nowhere = 8;

    /// Leads nowhere until it is first built.
    explicit FlowField(Body body);

    /// Starts a build, abandoning any in progress. A goal is a building's own footprint, or a player's tile.
    void begin(std::span<const Footprint> goals);
    /// Gives the work done: about 1.25 for each tile of the map in all. With a `breachCost`, walls and gates that
    /// stop the body are costly; without, closed. What changes in the grid during a build may be missed by it.
    int advance(const Grid& grid, const BreachCost& breachCost, int workLimit);
    [[nodiscard]] bool building() const { return building_; }

    /// In tiles, breaches included. Nothing where no goal can be reached.
    [[nodiscard]] std::optional<float> cost(Tile tile) const;
    /// Toward the next tile, in eighths of a turn clockwise from east, or `nowhere`. It cuts no corner.
    [[nodiscard]] int heading(Tile tile) const { return arrowAt(tile).marks & Arrow::headingBits; }

    /// A unit vector that takes the body round corners without touching them. Zero on a goal or with no way to one.
    [[nodiscard]] Vec2 direction(Vec2 position) const {
        const Arrow arrow = arrowAt(tileAt(position));
        if ((arrow.marks & (nowhere | Arrow::cornerLeft | Arrow::cornerRight)) != 0) return pickWay(position);
        return arrow.direction();
    }

    /// The tile to break, if the next on the way from here is a wall, a gate or a goal building that still stands.
    [[nodiscard]] std::optional<Tile> barrier(const Grid& grid, Vec2 position) const {
        const Tile tile = tileAt(position);
        if ((arrowAt(tile).marks & Arrow::barred) == 0) return std::nullopt;
        return obstacleAt(grid, tile + compass[heading(tile)], body_);
    }

private:
    struct Arrow {
        static constexpr unsigned headingBits = 15;
        static constexpr unsigned cornerLeft = 16; ///< Something solid stands diagonally ahead on that side.
        static constexpr unsigned cornerRight = 32;
        static constexpr unsigned barred = 64;
        static constexpr float unit = 127;

        std::int8_t x = 0;
        std::int8_t y = 0;
        std::uint8_t marks = nowhere;
        std::uint8_t corners = 0; ///< The headings of the left corner and, times 16, the right.

        [[nodiscard]] Vec2 direction() const { return Vec2{static_cast<float>(x), static_cast<float>(y)} * (1 / unit); }
    };

    /// Row by row, with a border round the map.
    struct Sheet {
        static constexpr std::uint32_t perTile = 256;
        static constexpr std::uint32_t solid = 1;            ///< The lowest bit of a cost: the body cannot stand here.
        static constexpr std::uint32_t highest = 0xE0000000; ///< Greater values stand for tiles that have no cost.
        static constexpr std::uint32_t shut = 0xFFFFFFFF;    ///< Solid, and not to be broken.

        int width = 0;
        int height = 0;
        std::vector<Arrow> arrows;
        std::vector<std::uint32_t> costs;

        [[nodiscard]] bool contains(Tile tile) const {
            return static_cast<unsigned>(tile.x) < static_cast<unsigned>(width) &&
                   static_cast<unsigned>(tile.y) < static_cast<unsigned>(height);
        }
        [[nodiscard]] std::uint32_t cellOf(Tile tile) const { return (tile.y + 1) * (width + 2) + tile.x + 1; }
    };

    class Wave;

    [[nodiscard]] Arrow arrowAt(Tile tile) const {
        return whole_.contains(tile) ? whole_.arrows[whole_.cellOf(tile)] : Arrow{};
    }
    [[nodiscard]] Vec2 pickWay(Vec2 position) const;
    [[nodiscard]] Vec2 rejoin(Vec2 position) const;

    Body body_;
    int margin_;
    Sheet whole_;
    Sheet growing_;
    bool building_ = false;
    int rowsSurveyed_ = 0;
    std::vector<Footprint> goals_;
    BucketQueue<std::uint32_t> front_;
};

} // namespace stockade
