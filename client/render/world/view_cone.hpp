#pragma once

#include "client/render/world/draw_context.hpp"

namespace stockade {

struct ViewCone {
    Vec2 apex;
    float heading = 0;
    float radius = 0;
    float arc = 0;

    /// Where the look that is turned so far from the heading ends: at the radius, or at what blocks it.
    [[nodiscard]] Vec2 rimAt(const Grid& grid, float turn) const;
};

/// Paints a view cone, cut short wherever the line of sight is blocked. `fill` is its opacity at the apex.
void paintCone(const DrawContext& context, Mesh& layer, const ViewCone& cone, Paint paint, float fill);

/// Paints on the ground what each monster on guard can see, even if the monster is itself out of view.
void paintGuardsCones(const DrawContext& context);

} // namespace stockade
