#include "client/render/world/view_cone.hpp"

#include "client/render/sprites/palette.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <algorithm>

namespace stockade {

Vec2 ViewCone::rimAt(const Grid& grid, float turn) const {
    const Vec2 ray = directionOf(heading + turn) * radius;
    const auto wall = castRay(grid, apex, apex + ray, Mover::Sight);
    return apex + ray * (wall ? wall->share : 1);
}

void paintCone(const DrawContext& context, Mesh& layer, const ViewCone& cone, Paint paint, float fill) {
    constexpr int slices = 60;
    const Pen pen = context.penOn(layer);
    const float half = std::min(cone.arc, 360.0F) / 2;
    const Paint near = paint * fill;
    const auto shadeAt = [&](Vec2 rim) {
        return near * (1 - 0.55F * distance(cone.apex, rim) / std::max(cone.radius, 1.0F));
    };
    Vec2 last = cone.rimAt(context.scene.grid, -half);
    pen.line(cone.apex, last, 1.3F, paint * 0.75F);
    for (int slice = 1; slice <= slices; ++slice) {
        const Vec2 next = cone.rimAt(context.scene.grid, half * (static_cast<float>(2 * slice) / slices - 1));
        pen.fill({cone.apex, last, next, cone.apex}, {near, shadeAt(last), shadeAt(next), near});
        pen.line(last, next, 1.3F, paint * 0.75F);
        last = next;
    }
    pen.line(cone.apex, last, 1.3F, paint * 0.75F);
}

void paintGuardsCones(const DrawContext& context) {
    for (const UnitSighting& unit : context.scene.units) {
        if (!unit.has(UnitFlag::OnGuard)) continue;
        const Kind& kind = context.scene.rules[unit.kind];
        if (kind.range <= 0 || !context.view.grown(kind.range).contains(unit.position)) continue;
        const bool suspicious = unit.state != State::Watch;
        paintCone(context, context.frame.floor,
                  {unit.position, unit.facing, kind.range, kind.cone > 0 ? kind.cone : 360},
                  suspicious ? Paint::of(0xFF2848) : palette::gold, suspicious ? 0.7F : 0.55F);
    }
}

} // namespace stockade
