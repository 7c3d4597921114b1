#include "shared/nav/flow_field.hpp"

namespace stockade {
namespace {

constexpr int minorAtHalfAnEighth = 48; ///< The sine of 22.5 degrees, of Slant::unit.

/// Bends a direction so that it passes a corner no nearer than `clearance`, with the corner on the right (`side`
/// 1) or the left (-1).
Vec2 bendRound(Vec2 direction, Vec2 toCorner, float side, float clearance) {
    if (dot(direction, toCorner) <= 0 || cross(direction, toCorner) * side >= clearance) return direction;
    const float tangent = std::sqrt(std::max(lengthSquared(toCorner) - clearance * clearance, 0.0F));
    return normalised(toCorner * tangent - perpendicular(toCorner) * (side * clearance));
}

} // namespace

FlowField::FlowField(Body body) : body_(body), margin_(marginOf(body)), wave_(body) {}

void FlowField::begin(std::span<const Footprint> goals) {
    wave_.begin(goals);
    rowsDrawn_ = 0;
    building_ = true;
}

int FlowField::advance(const Grid& grid, const BreachCost& breachCost, int workLimit) {
    if (!building_) return 0;
    int work = wave_.advance(grid, breachCost, workLimit);
    if (!wave_.finished()) return work;
    CostSheet& sheet = wave_.sheet();
    nextArrows_.resize(sheet.costs.size());
    for (; rowsDrawn_ < sheet.height; ++rowsDrawn_) {
        if (work >= workLimit) return work;
        const std::uint32_t* const costs = &sheet.costs[sheet.cellOf({0, rowsDrawn_})];
        Arrow* const arrows = &nextArrows_[sheet.cellOf({0, rowsDrawn_})];
        for (int x = 0, stride = sheet.stride(); x < stride - 2; ++x) arrows[x] = arrowFrom(costs + x, stride);
        work += 1 + sheet.width / 2;
    }
    std::swap(costs_, sheet);
    std::swap(arrows_, nextArrows_);
    building_ = false;
    return work;
}

inline FlowField::Arrow FlowField::arrowFrom(const std::uint32_t* cost, int stride) {
    if (*cost <= CostSheet::solid || *cost > CostSheet::highest) return {};
    const std::uint32_t inRow = std::min(cost[1], cost[-1]);
    const std::uint32_t inColumn = std::min(cost[stride], cost[-stride]);
    const int east = cost[1] <= cost[-1] ? 1 : -1;
    const int south = cost[stride] <= cost[-stride] ? 1 : -1;
    const std::uint32_t between = cost[east + south * stride];
    const std::uint32_t cheaper = std::min(inRow, inColumn);
    const std::uint32_t dearer = inRow ^ inColumn ^ cheaper;
    // On a ridge between two ways, a blend of both would lead along neither.
    const std::uint32_t ridge = between > dearer ? 1 : 0;
    const Slant slant =
        slantBetween(cheaper, dearer, ((inRow | inColumn | between | *cost) & CostSheet::solid) | ridge);

    const bool alongRow = inRow <= inColumn;
    const unsigned major = alongRow ? 2 - 2 * east : 4 - 2 * south;
    const unsigned side = (east == south) == alongRow ? 1 : 7; // An eighth of a turn toward the minor part.
    const bool diagonal = slant.minor > minorAtHalfAnEighth && between < *cost;
    Arrow arrow{static_cast<std::int8_t>(east * (alongRow ? slant.major : slant.minor)),
                static_cast<std::int8_t>(south * (alongRow ? slant.minor : slant.major)),
                static_cast<std::uint8_t>((major + side * unsigned{diagonal}) % 8 +
                                          Arrow::barred * (cheaper & CostSheet::solid))};
    if (((cost[stride + 1] | cost[stride - 1] | cost[1 - stride] | cost[-1 - stride]) & CostSheet::solid) == 0)
        return arrow;

    // The arrow points between two straight headings, or along one. The corners that matter are just outside them.
    const unsigned other = slant.minor > 0 ? major + 2 * side : major;
    const unsigned left = ((side == 1 ? major : other) + 7) % 8;
    const unsigned right = ((side == 1 ? other : major) + 1) % 8;
    const auto solid = [&](unsigned heading) {
        return cost[compass[heading % 8].x + compass[heading % 8].y * stride] & CostSheet::solid;
    };
    arrow.marks |= static_cast<std::uint8_t>(Arrow::cornerLeft * (solid(left) & ~solid(left + 7)) +
                                             Arrow::cornerRight * (solid(right) & ~solid(right + 1)));
    arrow.corners = static_cast<std::uint8_t>(left + 16 * right);
    return arrow;
}

std::optional<float> FlowField::cost(Tile tile) const {
    if (!costs_.contains(tile)) return std::nullopt;
    const std::uint32_t cost = costs_.costs[costs_.cellOf(tile)];
    if (cost > CostSheet::highest) return std::nullopt;
    return static_cast<float>(cost & ~CostSheet::solid) / Slant::costPerTile;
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
    if (!costs_.contains(tile) || costs_.costs[costs_.cellOf(tile)] != CostSheet::shut) return {};
    std::uint32_t lowest = CostSheet::highest;
    Vec2 way;
    for (int heading = 0; heading < 8; heading += margin_ == 0 ? 2 : 1) {
        const std::uint32_t cost = costs_.costs[costs_.cellOf(tile + compass[heading])];
        if (cost >= lowest || (cost & CostSheet::solid) != 0) continue;
        lowest = cost;
        way = normalised(centreOf(tile + compass[heading]) - position);
    }
    return way;
}

} // namespace stockade
