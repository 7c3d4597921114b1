#pragma once

#include "client/render/world/draw_context.hpp"

// The places that the match's standing names: tonight's lairs, the site of the errand, and the bell.
namespace stockade {

void lightSites(const DrawContext& context, Lighting& lighting);

/// Paints the lairs, which lie on the ground. That of an errand burns, or has burnt.
void paintLairs(const DrawContext& context);

/// Paints the errand's camp or shrine, among the things that stand.
void paintErrandSite(const DrawContext& context, const Errand& errand);

/// Paints where to work at the errand, how far the work has got, and a relic that nobody carries.
void paintErrandGoal(const DrawContext& context, const Errand& errand);

/// Paints a shining relic, with its foot at the place.
void paintRelic(const DrawContext& context, Vec2 foot);

/// Paints the bell over the town centre, while it rings.
void paintBell(const DrawContext& context);

} // namespace stockade
