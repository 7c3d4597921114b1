#pragma once

#include "shared/math/vec2.hpp"

// Angles are degrees: 0 is east and 90 is south.
namespace stockade {

inline constexpr float radiansPerDegree = 0.017453292519943295F;

/// Into [0, 360).
float wrapAngle(float degrees);

/// The shorter turn from one angle to another, in [-180, 180).
float turnBetween(float from, float to);

float turnToward(float from, float to, float most);

/// A unit vector. It uses arithmetic alone, so it gives the same bits with every C library.
Vec2 directionOf(float degrees);

/// In [0, 360), to within 0.001 degrees, and as portable as directionOf. Zero points east.
float angleOf(Vec2 direction);

} // namespace stockade
