#pragma once

#include "server/replicate/snapshots/quantised_rect.hpp"
#include "shared/math/lanes.hpp"
#include "shared/world/view/view_area.hpp"

namespace stockade {

/// The part of the map that one client is told about: its screen, and a margin so that units are known before they are
/// drawn. Units leave farther out than they enter, so that one on the edge does not come and go.
struct InterestArea {
    static constexpr float entryMargin = 96; ///< Pixels.
    static constexpr float exitMargin = 128;
    static constexpr float nearDistance = 200;

    InterestArea() = default;
    InterestArea(Vec2 focus, const Grid& grid)
        : focusX(stepsOf(focus.x)), focusY(stepsOf(focus.y)),
          nearby(QuantisedRect::covering(Box::around(grid.bounds().nearestTo(focus), {nearDistance, nearDistance}))),
          screen(QuantisedRect::covering(viewAbout(focus, grid))),
          entry(QuantisedRect::covering(viewAbout(focus, grid).grown(entryMargin))),
          exit(QuantisedRect::covering(viewAbout(focus, grid).grown(exitMargin))) {}

    /// Whether a point of PoseLanes is within nearDistance of the focus. It counts in fours of steps, to fit 16 bits.
    [[nodiscard]] bool isNear(std::int16_t x, std::int16_t y) const {
        constexpr auto reach = static_cast<std::int16_t>(nearDistance * UnitState::stepsPerPixel / 4);
        const auto squared = [](std::int16_t steps) {
            const std::int16_t fours = std::min(std::max(low16(steps >> 2), low16(-127)), low16(127));
            return low16(fours * fours);
        };
        return low16(squared(low16(x - low16(focusX))) + squared(low16(y - low16(focusY)))) <= low16(reach * reach);
    }

    /// Whether the focus has gone so far that what was in the margin may be on screen.
    [[nodiscard]] bool hasLeaptFrom(const InterestArea& last) const {
        return !within(UnitState{focusX, focusY}.position(), UnitState{last.focusX, last.focusY}.position(),
                       entryMargin);
    }

    /// By bands of the map from the north, and then from the west.
    [[nodiscard]] std::uint64_t placeInMapOrder() const { return std::uint64_t{focusY >> 10U} << 32U | focusX; }

    std::uint32_t focusX = 0;
    std::uint32_t focusY = 0;
    QuantisedRect nearby; ///< The square about the focus that holds all that is near.
    QuantisedRect screen;
    QuantisedRect entry;
    QuantisedRect exit;
};

} // namespace stockade
