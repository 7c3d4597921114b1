#pragma once

#include "client/render/world/draw_context.hpp"
#include "client/render/frame_input.hpp"

namespace stockade {

/// Shows what the creatures think, and the graph and the field that they find their way by.
void paintOverlay(const Easel& easel, const Overlay& overlay);

} // namespace stockade
