#pragma once

#include "shared/math/vec2.hpp"

namespace stockade {

struct Circle {
    Vec2 centre;
    float radius = 0;

    [[nodiscard]] constexpr bool contains(Vec2 point) const { return within(point, centre, radius); }
};

} // namespace stockade
