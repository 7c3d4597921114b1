#include "server/replicate/snapshots/quantised_rect.hpp"

#include <algorithm>

namespace stockade {

QuantisedRect QuantisedRect::covering(Box box) {
    const std::uint32_t x = stepsOf(box.min.x);
    const std::uint32_t y = stepsOf(box.min.y);
    return {x, y, stepsOf(box.max.x) - x, stepsOf(box.max.y) - y};
}

Box QuantisedRect::box() const {
    return {UnitState{.x = x, .y = y}.position(), UnitState{.x = x + width, .y = y + height}.position()};
}

QuantisedRect QuantisedRect::joined(QuantisedRect other) const {
    const std::uint32_t left = std::min(x, other.x);
    const std::uint32_t top = std::min(y, other.y);
    return {left, top, std::max(x + width, other.x + other.width) - left,
            std::max(y + height, other.y + other.height) - top};
}

std::optional<QuantisedRect> QuantisedRect::shrunk(std::uint32_t steps) const {
    if (2 * steps > std::min(width, height)) return std::nullopt;
    return QuantisedRect{x + steps, y + steps, width - 2 * steps, height - 2 * steps};
}

std::vector<QuantisedRect> mergeOverlapping(std::span<const QuantisedRect> rects) {
    constexpr auto gap = static_cast<std::uint32_t>(2 * UnitState::stepsPerPixel);
    std::vector<QuantisedRect> merged;
    for (QuantisedRect rect : rects) {
        const auto absorb = [&](QuantisedRect other) {
            const QuantisedRect both = rect.joined(other);
            if (both.width > rect.width + other.width + gap || both.height > rect.height + other.height + gap)
                return false;
            rect = both;
            return true;
        };
        while (std::erase_if(merged, absorb) > 0) {
        }
        merged.push_back(rect);
    }
    return merged;
}

} // namespace stockade
