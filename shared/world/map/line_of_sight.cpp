#include "shared/world/map/line_of_sight.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// A ray's progress across the lines of one axis, in shares of its length.
struct Crossings {
    Crossings(float from, float to) : left(std::abs(tileAt(to) - tileAt(from))), step(to > from ? 1 : -1) {
        if (left == 0) return;
        const float line = static_cast<float>(tileAt(from) + (step > 0 ? 1 : 0)) * tileSize;
        next = (line - from) / (to - from);
        spacing = tileSize / std::abs(to - from);
    }

    float cross() {
        const float at = next;
        next = --left > 0 ? next + spacing : never;
        return at;
    }

    static constexpr float never = 1e9F;
    int left;
    int step;
    float next = never;
    float spacing = 0;
};

} // namespace

// The ray moves along one axis at a time, so at an exact corner it enters one of the two side tiles.
std::optional<RayHit> castRay(const Grid& grid, Vec2 from, Vec2 to, Mover mover) {
    Tile tile = tileAt(from);
    Crossings columns(from.x, to.x);
    Crossings rows(from.y, to.y);
    while (columns.left + rows.left > 0) {
        const bool sideways = columns.next < rows.next;
        tile = tile + (sideways ? Tile{columns.step, 0} : Tile{0, rows.step});
        const float share = sideways ? columns.cross() : rows.cross();
        if (grid.blocks(tile, mover)) return RayHit{tile, std::clamp(share, 0.0F, 1.0F)};
    }
    return std::nullopt;
}

bool hasLineOfSight(const Grid& grid, Vec2 from, Vec2 to, Mover mover) {
    const auto hit = castRay(grid, from, to, mover);
    return !hit || hit->tile == tileAt(to);
}

} // namespace stockade
