#pragma once

#include "server/replicate/snapshots/quantised_rect.hpp"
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
        : focusX(stepsOf(focus.x)), focusY(stepsOf(focus.y)), screen(QuantisedRect::covering(viewAbout(focus, grid))),
          entry(QuantisedRect::covering(viewAbout(focus, grid).grown(entryMargin))),
          exit(QuantisedRect::covering(viewAbout(focus, grid).grown(exitMargin))) {}

    /// Whether a unit is within nearDistance of the focus.
    [[nodiscard]] bool isNear(const UnitState& unit) const {
        constexpr auto steps = static_cast<std::int64_t>(nearDistance * UnitState::stepsPerPixel);
        const std::int64_t across = std::int64_t{unit.x} - focusX;
        const std::int64_t down = std::int64_t{unit.y} - focusY;
        return across * across + down * down <= steps * steps;
    }

    std::uint32_t focusX = 0;
    std::uint32_t focusY = 0;
    QuantisedRect screen;
    QuantisedRect entry;
    QuantisedRect exit;
};

} // namespace stockade
