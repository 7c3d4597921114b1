#include "server/content/mapgen/noise.hpp"

#include <cmath>

namespace stockade::mapgen {
namespace {

/// Each octave is turned and shifted, so that its lattice lines up with neither the tiles nor the other's.
Vec2 askew(Vec2 point) { return {0.8F * point.x + 0.6F * point.y + 17.3F, 0.8F * point.y - 0.6F * point.x + 5.7F}; }

float blend(float from, float to, float share) { return from + (to - from) * ramp(share, 0, 1); }

} // namespace

float Noise::at(Vec2 point) const {
    const Vec2 coarse = askew(point * frequency_);
    return 2 * octave(coarse) + 0.8F * octave(askew(coarse * 2.1F));
}

float Noise::octave(Vec2 point) const {
    const Vec2 cell{std::floor(point.x), std::floor(point.y)};
    const Vec2 inside = point - cell;
    const auto slope = [&](Vec2 corner) {
        const auto column = static_cast<std::uint32_t>(static_cast<int>(cell.x + corner.x));
        const auto row = static_cast<std::uint32_t>(static_cast<int>(cell.y + corner.y));
        const std::uint64_t bits = scramble(seed_ + (std::uint64_t{column} << 32U) + row);
        const Vec2 gradient{static_cast<float>(bits & 0xFFFFU), static_cast<float>(bits >> 48U)};
        return dot(gradient / 32768 - Vec2{1, 1}, inside - corner);
    };
    return blend(blend(slope({0, 0}), slope({1, 0}), inside.x), blend(slope({0, 1}), slope({1, 1}), inside.x),
                 inside.y);
}

} // namespace stockade::mapgen
