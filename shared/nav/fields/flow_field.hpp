// A flow field: the direction to the nearest goal from every tile.
//
// A horde cannot afford a search for each creature, so all bodies of one size read one field, at one look-up each. Fast
// marching gives every tile a cost (the integration field), and each tile's arrow points down the slope of those costs.
// A horde therefore crosses open ground at any angle and keeps its breadth, where a grid's eight moves would put it in
// single file. A field is built in slices beside the one in use, and replaces it only when complete. Any number of
// threads may read it between slices.
#pragma once

#include "shared/math/prefetch.hpp"
#include "shared/nav/fields/fast_marching.hpp"
#include "shared/nav/map/compass.hpp"

namespace stockade {

class FlowField {
public:
    static constexpr int nowhere = 8;

    /// Leads nowhere until it is first built.
    explicit FlowField(Body body);

    /// Starts a build, abandoning any in progress. A goal is a building's own footprint, or a player's tile.
    /// Dangerous ground costs more to cross.
    void begin(std::span<const Footprint> goals, const DangerMap& danger = {});
    /// Returns the work done: about 1.6 for each tile of the map in all. With a `breachCost`, walls, gates and
    /// buildings are costly; without, closed. What changes in the grid during a build may be missed by it.
    int advance(const Grid& grid, const BreachCost& breachCost, int workLimit);
    [[nodiscard]] bool building() const { return building_; }
    /// Whether any build has finished. Until then, having no cost does not mean having no way.
    [[nodiscard]] bool built() const { return !arrows_.empty(); }

    /// The cost to the nearest goal in tiles, with that of breaking walls. Nothing where no goal can be reached.
    [[nodiscard]] std::optional<float> cost(Tile tile) const;
    /// The heading to the next tile, in eighths of a turn clockwise from east, or `nowhere`. It cuts no corner.
    [[nodiscard]] int heading(Tile tile) const { return arrowAt(tile).marks & Arrow::headingBits; }

    /// A unit vector that takes the body round corners without touching them. Zero on a goal or with no way to one.
    [[nodiscard]] Vec2 direction(Vec2 position) const {
        const Arrow arrow = arrowAt(tileAt(position));
        if ((arrow.marks & (nowhere | Arrow::cornerLeft | Arrow::cornerRight)) != 0)
            return directionNearObstacles(position);
        return arrow.direction();
    }

    /// Asks the processor to load the arrow at a position, so that direction() and barrier() do not wait for memory.
    void prefetch(Vec2 position) const {
        if (costs_.contains(tileAt(position))) stockade::prefetch(arrows_[costs_.cellOf(tileAt(position))]);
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
        static constexpr unsigned barred = 64; ///< The next tile is a wall or a goal building.

        std::int8_t x = 0;
        std::int8_t y = 0;
        std::uint8_t marks = nowhere; ///< A heading, and the flags above.
        std::uint8_t corners = 0;     ///< The headings of the left corner and, times 16, the right.

        [[nodiscard]] Vec2 direction() const {
            return Vec2{static_cast<float>(x), static_cast<float>(y)} * (1.0F / EikonalStep::unit);
        }
    };

    [[nodiscard]] Arrow arrowAt(Tile tile) const {
        return costs_.contains(tile) ? arrows_[costs_.cellOf(tile)] : Arrow{};
    }
    [[nodiscard]] static Arrow arrowFrom(const std::uint32_t* cost, int stride, unsigned danger);
    [[nodiscard]] Vec2 directionNearObstacles(Vec2 position) const;
    [[nodiscard]] Vec2 directionOffClosedTile(Vec2 position) const;

    Body body_;
    int margin_;
    IntegrationField costs_;
    std::vector<Arrow> arrows_; ///< Laid out as the costs are.

    bool building_ = false;
    FastMarching marching_;
    std::vector<Arrow> nextArrows_;
    int arrowRowsDone_ = 0;
};

} // namespace stockade
