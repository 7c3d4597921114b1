#pragma once

#include "client/render/frame_input.hpp"
#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Shows what the creatures think, and the graph and the field that they find their way by.
void paintOverlay(const DrawContext& context, const Overlay& overlay);

} // namespace stockade
