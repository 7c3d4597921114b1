#include "shared/nav/flow_field.hpp"

// Reading a field. flow_wave.cpp builds it.
namespace stockade {
namespace {

/// Bends a direction so that it passes a corner no nearer than `clearance`, with the corner on the right (`side`
/// 1) or the left (-1).
Vec2 bendRound(Vec2 direction, Vec2 toCorner, float side, float clearance) {
    if (dot(direction, toCorner) <= 0 || cross(direction, toCorner) * side >= clearance) return direction;
    const float tangent = std::sqrt(std::max(lengthSquared(toCorner) - clearance * clearance, 0.0F));
    return normalised(toCorner * tangent - perpendicular(toCorner) * (side * clearance));
}

} // namespace

FlowField::FlowField(Body body) : body_(body), margin_(marginOf(body)) {}

std::optional<float> FlowField::cost(Tile tile) const {
    if (!whole_.contains(tile)) return std::nullopt;
    const std::uint32_t cost = whole_.costs[whole_.cellOf(tile)];
    if (cost > Sheet::highest) return std::nullopt;
    return static_cast<float>(cost & ~Sheet::solid) / Sheet::perTile;
}

Vec2 FlowField::pickWay(Vec2 position) const {
    const Tile tile = tileAt(position);
    const Arrow arrow = arrowAt(tile);
    if ((arrow.marks & nowhere) != 0) return rejoin(position);

    // Solid tiles were grown by the margin, so what is left of the radius is all that must clear them.
    const float clearance =
        std::clamp(body_.radius - static_cast<float>(margin_) * tileSize + 0.5F, 2.0F, tileSize / 2);
    const auto toCorner = [&](int heading) { return centreOf(tile) + cornerOf(compass[heading]) / 2 - position; };
    Vec2 way = arrow.direction();
    if ((arrow.marks & Arrow::cornerLeft) != 0) way = bendRound(way, toCorner(arrow.corners % 16), -1, clearance);
    if ((arrow.marks & Arrow::cornerRight) != 0) way = bendRound(way, toCorner(arrow.corners / 16), 1, clearance);
    return way;
}

// A body can be on a tile that the field has as shut: a tree has fallen since, or a large one was pushed to a corner.
Vec2 FlowField::rejoin(Vec2 position) const {
    const Tile tile = tileAt(position);
    if (!whole_.contains(tile) || whole_.costs[whole_.cellOf(tile)] != Sheet::shut) return {};
    std::uint32_t lowest = Sheet::highest;
    Vec2 way;
    for (int heading = 0; heading < 8; heading += margin_ == 0 ? 2 : 1) {
        const std::uint32_t cost = whole_.costs[whole_.cellOf(tile + compass[heading])];
        if (cost >= lowest || (cost & Sheet::solid) != 0) continue;
        lowest = cost;
        way = normalised(centreOf(tile + compass[heading]) - position);
    }
    return way;
}

} // namespace stockade
