#pragma once

#include "client/ui/widgets/canvas.hpp"

namespace stockade::ui {

/// Value noise from 0 to 1, with about one bump to a unit. It repeats after `period` units each way.
[[nodiscard]] float smoothNoise(Vec2 at, int period = 4096);

/// A texture of wood or paper grain. It is nearly white, to be multiplied into a colour, and tiles seamlessly.
[[nodiscard]] Picture grainPicture(Grain grain);

} // namespace stockade::ui
