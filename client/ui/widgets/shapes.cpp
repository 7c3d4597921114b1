#include "client/ui/widgets/shapes.hpp"

#include "client/ui/widgets/layout.hpp"
#include "shared/math/angle.hpp"

#include <algorithm>
#include <array>

namespace stockade::ui {

void fillBox(Canvas& canvas, Box box, float radius, Paint paint) {
    if (widthOf(box) <= 0 || heightOf(box) <= 0) return;
    // Corners that met would leave an edge of no length, which has no direction to soften in.
    const float round = std::min({radius, widthOf(box) * 0.49F, heightOf(box) * 0.49F});
    const Box inner = box.grown(-round);
    const std::array<Vec2, 4> hubs{inner.max, {inner.min.x, inner.max.y}, inner.min, {inner.max.x, inner.min.y}};
    if (round <= 0) {
        canvas.polygon(hubs, paint);
        return;
    }
    constexpr std::size_t perCorner = 6;
    std::array<Vec2, hubs.size() * perCorner> outline;
    for (std::size_t point = 0; point < outline.size(); ++point) {
        const std::size_t corner = point / perCorner;
        const float degrees = static_cast<float>(point - corner) * 90 / (perCorner - 1);
        outline[point] = hubs[corner] + directionOf(degrees) * round;
    }
    canvas.polygon(outline, paint);
}

void fillDisc(Canvas& canvas, Vec2 centre, float radius, Paint paint) {
    std::array<Vec2, 36> outline;
    const std::size_t count = radius < 5 ? 10 : outline.size();
    for (std::size_t point = 0; point < count; ++point) {
        outline[point] = centre + directionOf(static_cast<float>(point * 360) / static_cast<float>(count)) * radius;
    }
    canvas.polygon(std::span(outline).first(count), paint);
}

void strokeLine(Canvas& canvas, Vec2 from, Vec2 to, float thickness, Colour colour) {
    if (from == to) return;
    const Vec2 side = perpendicular(normalised(to - from)) * (thickness / 2);
    canvas.polygon(std::array{from - side, to - side, to + side, from + side}, colour);
}

void strokeBox(Canvas& canvas, Box box, float thickness, Colour colour) {
    for (const auto cut : {cutTop, cutBottom, cutLeft, cutRight}) fillBox(canvas, cut(box, thickness, 0), 0, colour);
}

void strokeArc(Canvas& canvas, Vec2 centre, float radius, float share, float thickness, Colour colour) {
    const float sweep = 360 * std::clamp(share, 0.0F, 1.0F);
    constexpr int step = 12;
    for (int begin = 0; static_cast<float>(begin) < sweep - 0.1F; begin += step) {
        const Vec2 from = directionOf(static_cast<float>(begin) - 90);
        const Vec2 to = directionOf(std::min(static_cast<float>(begin + step + 1), sweep) - 90);
        const float inner = radius - thickness / 2;
        const float outer = radius + thickness / 2;
        canvas.polygon(
            std::array{centre + from * inner, centre + from * outer, centre + to * outer, centre + to * inner}, colour);
    }
}

void fillPointer(Canvas& canvas, Vec2 centre, Vec2 direction, Colour colour) {
    const Vec2 base = centre - direction * 0.6F;
    const Vec2 side = perpendicular(direction) * 0.9F;
    canvas.polygon(std::array{centre + direction * 0.8F, base + side, base - side}, colour);
}

} // namespace stockade::ui
