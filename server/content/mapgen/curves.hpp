#pragma once

#include "shared/math/random.hpp"
#include "shared/math/vec2.hpp"

#include <vector>

namespace stockade::mapgen {

/// A line of points that are about a tile apart.
using Curve = std::vector<Vec2>;

/// From the first guide to the last, cutting the corners of those between (Chaikin's method).
[[nodiscard]] Curve curveAlong(std::vector<Vec2> guides);

/// Swings a curve up to `sway` tiles from side to side, in uneven bends of about that length. Its ends stay.
[[nodiscard]] Curve meandering(const Curve& curve, Random& random, float sway, float wavelength);

} // namespace stockade::mapgen
