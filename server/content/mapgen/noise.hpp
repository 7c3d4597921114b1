#pragma once

#include "shared/math/random.hpp"
#include "shared/math/vec2.hpp"

#include <algorithm>

namespace stockade::mapgen {

/// Gradient noise in two octaves: a smooth random field that is zero on average, and seldom beyond -1 or 1.
class Noise {
public:
    /// `wavelength` is about the distance from a high place to the next low one.
    Noise(Random& random, float wavelength) : seed_(random.next()), frequency_(1 / wavelength) {}

    [[nodiscard]] float at(Vec2 point) const;
    [[nodiscard]] float along(float line) const { return at({line, 0}); }

private:
    [[nodiscard]] float octave(Vec2 point) const;

    std::uint64_t seed_;
    float frequency_;
};

/// 0 at `from` and 1 at `to`, whichever is the greater, with a smooth step between them.
constexpr float ramp(float value, float from, float to) {
    const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

} // namespace stockade::mapgen
