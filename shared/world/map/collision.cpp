#include "shared/world/map/collision.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// Overlap that is put down to rounding. A float's step is 1/64 px at the far edge of the largest map.
constexpr float slack = 0.05F;

/// From the nearest point of the nearest blocking tile to the body's centre, if it overlaps one.
std::optional<Vec2> deepestContact(const Grid& grid, Vec2 position, Body body) {
    const float reach = body.radius - slack;
    const Tile first = tileAt(position - Vec2{reach, reach});
    const Tile last = tileAt(position + Vec2{reach, reach});
    std::optional<Vec2> deepest;
    float nearest = reach * reach;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (!grid.blocks({x, y}, body.mover)) continue;
            const Vec2 away = position - boxOf({x, y}).nearestTo(position);
            if (lengthSquared(away) >= nearest) continue;
            nearest = lengthSquared(away);
            deepest = away;
        }
    }
    return deepest;
}

Vec2 shortSlide(const Grid& grid, Vec2 position, Vec2 move, Body body) {
    Vec2 moved = position + move;
    for (int contacts = 0; contacts < 4; ++contacts) {
        const auto away = deepestContact(grid, moved, body);
        if (!away) return moved;
        const float gap = length(*away);
        if (gap == 0) break;
        moved += *away * ((body.radius - gap) / gap);
    }
    return position;
}

bool grazes(Vec2 from, Vec2 to, Box box, float reach) {
    if (within(from, box.nearestTo(from), reach) || within(to, box.nearestTo(to), reach)) return true;
    const Vec2 closest = nearestOnSegment(from, to, box.centre());
    if (box.contains(closest)) return true;
    for (const Vec2 corner : {box.min, box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}}) {
        if (within(corner, nearestOnSegment(from, to, corner), reach)) return true;
    }
    return within(closest, box.nearestTo(closest), reach);
}

} // namespace

bool fits(const Grid& grid, Vec2 position, Body body) { return !deepestContact(grid, position, body); }

Vec2 slide(const Grid& grid, Vec2 position, Vec2 move, Body body) {
    // Steps shorter than the radius keep the centre out of walls, so nothing tunnels.
    const float stride = body.radius * 0.75F;
    if (lengthSquared(move) <= stride * stride) return shortSlide(grid, position, move, body);
    const int steps = static_cast<int>(length(move) / stride) + 1;
    for (int step = 0; step < steps; ++step) {
        position = shortSlide(grid, position, move / static_cast<float>(steps), body);
    }
    return position;
}

bool walkable(const Grid& grid, Vec2 from, Vec2 to, Body body) {
    const float reach = body.radius - 2 * slack;
    if (from.y > to.y) std::swap(from, to);
    const float rise = to.y - from.y;
    const auto xAt = [&](float y) { return from.x + (to.x - from.x) * std::clamp((y - from.y) / rise, 0.0F, 1.0F); };
    for (int y = tileAt(from.y - reach); y <= tileAt(to.y + reach); ++y) {
        // Only the stretch of the line that is within reach of this row matters.
        const float top = static_cast<float>(y) * tileSize;
        const float enters = rise > 0 ? xAt(top - reach) : from.x;
        const float leaves = rise > 0 ? xAt(top + tileSize + reach) : to.x;
        const int last = tileAt(std::max(enters, leaves) + reach);
        for (int x = tileAt(std::min(enters, leaves) - reach); x <= last; ++x) {
            if (grid.blocks({x, y}, body.mover) && grazes(from, to, boxOf({x, y}), reach)) return false;
        }
    }
    return true;
}

} // namespace stockade
