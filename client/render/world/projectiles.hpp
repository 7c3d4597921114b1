#pragma once

#include "client/render/world/animation.hpp"
#include "client/render/world/draw_context.hpp"

namespace stockade {

/// A shot in flight, or the mark where a blow will land.
void paintProjectile(const DrawContext& context, const UnitSighting& unit, const Pose& pose);

} // namespace stockade
