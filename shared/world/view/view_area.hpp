#pragma once

#include "shared/world/view/sightings.hpp"

#include <algorithm>

namespace stockade {

/// A client's screen, in world pixels. Like the camera, it is centred on the focus but stays inside the map.
[[nodiscard]] inline Box viewAbout(Vec2 focus, const Grid& grid) {
    const auto inside = [](float centre, float view, float map) {
        return map <= view ? map / 2 : std::clamp(centre, view / 2, map - view / 2);
    };
    const Vec2 map = grid.bounds().max;
    return Box::around({inside(focus.x, viewSize.x, map.x), inside(focus.y, viewSize.y, map.y)}, viewSize / 2);
}

} // namespace stockade
