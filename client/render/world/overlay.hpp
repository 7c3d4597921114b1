#pragma once

#include "client/render/frame_input.hpp"
#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Paints the AI overlay: creatures' states and paths, the navigation graph, and the flow field with the horde's
/// belief.
void paintOverlay(const DrawContext& context, const Overlay& overlay);

} // namespace stockade
