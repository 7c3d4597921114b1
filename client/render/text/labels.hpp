#pragma once

#include "client/render/batching/frame.hpp"
#include "client/render/text/typesetter.hpp"

namespace stockade {

/// Lays out a frame's labels, outlined, as one mesh, to draw with the typesetter's texture under ordinary alpha
/// blending. `scale` is screen pixels to a world pixel.
void layOutLabels(Mesh& mesh, std::span<const Label> labels, Typesetter& typesetter, float scale);

} // namespace stockade
