#pragma once

#include "client/render/world/animation.hpp"
#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Behind a boss. It changes colour and quickens in the last third of its health.
void paintAura(const DrawContext& context, const UnitSighting& boss);

/// In front of a creature that is rooted, under water or feeding. It paints nothing in any other state.
void paintHabit(const DrawContext& context, const UnitSighting& unit, const Pose& pose, Vec2 head);

} // namespace stockade
