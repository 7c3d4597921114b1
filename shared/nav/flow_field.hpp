#pragma once

#include "shared/nav/compass.hpp"
#include "shared/nav/cost_wave.hpp"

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
    /// Gives the work done: about 1.6 for each tile of the map in all. With a `breachCost`, walls, gates and
    /// buildings are costly; without, closed. What changes in the grid during a build may be missed by it.
    int advance(const Grid& grid, const BreachCost& breachCost, int workLimit);
    [[nodiscard]] bool building() const { return building_; }
    /// Whether any build has finished. Until then, having no cost does not mean having no way.
    [[nodiscard]] bool built() const { return !arrows_.empty(); }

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

    /// Starts fetching what direction and barrier will read there.
    void prefetch(Vec2 position) const {
        if (costs_.contains(tileAt(position))) __builtin_prefetch(&arrows_[costs_.cellOf(tileAt(position))]);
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

        std::int8_t x = 0;
        std::int8_t y = 0;
        std::uint8_t marks = nowhere;
        std::uint8_t corners = 0; ///< The headings of the left corner and, times 16, the right.

        [[nodiscard]] Vec2 direction() const {
            return Vec2{static_cast<float>(x), static_cast<float>(y)} * (1.0F / Slant::unit);
        }
    };

    [[nodiscard]] Arrow arrowAt(Tile tile) const {
        return costs_.contains(tile) ? arrows_[costs_.cellOf(tile)] : Arrow{};
    }
    [[nodiscard]] static Arrow arrowFrom(const std::uint32_t* cost, int stride);
    [[nodiscard]] Vec2 pickWay(Vec2 position) const;
    [[nodiscard]] Vec2 rejoin(Vec2 position) const;

    Body body_;
    int margin_;
    CostSheet costs_;
    std::vector<Arrow> arrows_; ///< Laid out as the costs are.

    bool building_ = false;
    CostWave wave_;
    std::vector<Arrow> nextArrows_;
    int rowsDrawn_ = 0;
};

} // namespace stockade
