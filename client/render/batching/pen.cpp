#include "client/render/batching/pen.hpp"

#include "shared/math/angle.hpp"

#include <algorithm>

namespace stockade {

void Pen::line(Vec2 from, Vec2 to, float width, Paint paint) const {
    // Each half fades outward, which smooths the edges without multisampling.
    const Vec2 aside = perpendicular(normalised(to - from));
    const Vec2 core = aside * std::max(width / 2 - 0.4F, 0.0F);
    const Vec2 edge = core + aside * 0.9F;
    const Paint clear = paint * 0;
    fill({from + core, to + core, to - core, from - core}, {paint, paint, paint, paint});
    fill({from + core, to + core, to + edge, from + edge}, {paint, paint, clear, clear});
    fill({from - core, to - core, to - edge, from - edge}, {paint, paint, clear, clear});
}

void Pen::outline(Box box, float width, Paint paint) const {
    const Corners<Vec2> corners = cornersOf(box);
    for (std::size_t side = 0; side < 4; ++side) line(corners[side], corners[(side + 1) % 4], width, paint);
}

void Pen::circle(Vec2 centre, float radius, float width, Paint paint) const {
    fill({centre, radius - width, radius}, paint * 0, paint);
    fill({centre, radius, radius + width}, paint, paint * 0);
}

void Pen::dashedCircle(Vec2 centre, float radius, float width, Paint paint, float from) const {
    const int dashes = static_cast<int>(std::clamp(radius / 3.5F, 6.0F, 120.0F));
    const float step = 360 / static_cast<float>(dashes);
    for (int dash = 0; dash < dashes; ++dash) {
        const float start = from + step * static_cast<float>(dash);
        line(centre + directionOf(start) * radius, centre + directionOf(start + 0.55F * step) * radius, width, paint);
    }
}

void Pen::fill(const Sector& sector, Paint inner, Paint outer) const {
    // Enough steps to keep a chord within half a pixel of its arc.
    const float wanted = std::abs(sector.sweep) / 100 * std::sqrt(std::abs(sector.outer));
    const int steps = 1 + static_cast<int>(std::min(96.0F, wanted));
    Vec2 last = directionOf(sector.from);
    for (int step = 1; step <= steps; ++step) {
        const Vec2 next =
            directionOf(sector.from + sector.sweep * static_cast<float>(step) / static_cast<float>(steps));
        const Vec2 centre = sector.centre;
        fill({centre + last * sector.outer, centre + next * sector.outer, centre + next * sector.inner,
              centre + last * sector.inner},
             {outer, outer, inner, inner});
        last = next;
    }
}

} // namespace stockade
