#pragma once

#include "client/ui/widgets/canvas.hpp"

namespace stockade::ui {

/// Smooth, from 0 to 1, with about one bump to a unit. It repeats after `period` units each way.
[[nodiscard]] float smoothNoise(Vec2 at, int period = 4096);

/// Nearly white, to be multiplied into a colour, and seamless when tiled.
[[nodiscard]] Picture grainPicture(Grain grain);

} // namespace stockade::ui
