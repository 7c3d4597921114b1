#pragma once

#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Paints what the horde believes beside what is so: its map of danger and the towers that it knows of, the ranges of
/// the real towers, and a legend. Each place where the two differ is labelled.
void paintBelief(const DrawContext& context, const HordeBelief& belief);

} // namespace stockade
