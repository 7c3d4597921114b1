#pragma once

#include "shared/math/branchless.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

#include <optional>
#include <span>
#include <vector>

namespace stockade {

/// A rectangle in the half-pixel steps of UnitState, edges included.
struct QuantisedRect {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    [[nodiscard]] static QuantisedRect covering(Box box);
    [[nodiscard]] Box box() const;
    /// The smallest rectangle that covers both.
    [[nodiscard]] QuantisedRect joined(QuantisedRect other) const;
    /// Less so many steps on each side, if anything is left.
    [[nodiscard]] std::optional<QuantisedRect> shrunk(std::uint32_t steps) const;
    /// A point before the corner wraps round to a huge offset, so one comparison does for each axis.
    [[nodiscard]] bool contains(std::uint32_t pointX, std::uint32_t pointY) const {
        return both(pointX - x <= width, pointY - y <= height);
    }
    /// The same for a point of PoseLanes. One that is a multiple of 65,536 steps from the rectangle passes too.
    [[nodiscard]] bool containsPose(std::int16_t pointX, std::int16_t pointY) const {
        const auto low = [](auto value) { return static_cast<std::uint16_t>(value); };
        return both(low(low(pointX) - low(x)) <= low(width), low(low(pointY) - low(y)) <= low(height));
    }
};

/// Joins rectangles that overlap or nearly do. The results cover them all, and are at least two pixels apart.
[[nodiscard]] std::vector<QuantisedRect> mergeOverlapping(std::span<const QuantisedRect> rects);

} // namespace stockade
