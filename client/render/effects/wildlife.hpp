#pragma once

#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Butterflies by day and fireflies by night. They are a function of the tile and the clock, and have no state.
void paintWildlife(const DrawContext& context);

} // namespace stockade
