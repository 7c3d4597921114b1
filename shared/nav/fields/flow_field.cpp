#include "shared/nav/fields/flow_field.hpp"

namespace stockade {
namespace {

constexpr int minorAtHalfAnEighth = 48; ///< The sine of 22.5 degrees, times EikonalStep::unit.

/// Bends a direction so that it passes a corner no nearer than `clearance`, with the corner on the right (`side`
/// 1) or the left (-1).
Vec2 bendRound(Vec2 direction, Vec2 toCorner, float side, float clearance) {
    if (dot(direction, toCorner) <= 0 || cross(direction, toCorner) * side >= clearance) return direction;
    const float tangent = std::sqrt(std::max(lengthSquared(toCorner) - clearance * clearance, 0.0F));
    return normalised(toCorner * tangent - perpendicular(toCorner) * (side * clearance));
}

} // namespace

FlowField::FlowField(Body body) : body_(body), margin_(marginOf(body)), marching_(body) {}

void FlowField::begin(std::span<const Footprint> goals, const DangerMap& danger) {
    marching_.begin(goals, danger);
    arrowRowsDone_ = 0;
    building_ = true;
}

int FlowField::advance(const Grid& grid, const BreachCost& breachCost, int workLimit) {
    if (!building_) return 0;
    int work = marching_.advance(grid, breachCost, workLimit);
    if (!marching_.finished()) return work;
    IntegrationField& field = marching_.field();
    const DangerMap& danger = marching_.danger();
    nextArrows_.resize(field.costs.size());
    for (; arrowRowsDone_ < field.height; ++arrowRowsDone_) {
        if (work >= workLimit) return work;
        const std::uint32_t* const costs = &field.costs[field.cellOf({0, arrowRowsDone_})];
        Arrow* const arrows = &nextArrows_[field.cellOf({0, arrowRowsDone_})];
        const int stride = field.stride();
        if (danger.cells.empty()) {
            for (int x = 0; x < stride - 2; ++x) arrows[x] = arrowFrom(costs + x, stride, 0);
        } else {
            for (int x = 0; x < stride - 2; ++x)
                arrows[x] = arrowFrom(costs + x, stride, danger.at({x, arrowRowsDone_}));
        }
        work += 1 + field.width / 2;
    }
    std::swap(costs_, field);
    std::swap(arrows_, nextArrows_);
    building_ = false;
    return work;
}

// The arrow of one cell, from the costs of its eight neighbours. `cost` points at its own, and `stride` is one row.
[[gnu::always_inline]] inline FlowField::Arrow FlowField::arrowFrom(const std::uint32_t* cost, int stride,
                                                                    unsigned danger) {
    if (*cost <= IntegrationField::solid || *cost > IntegrationField::highest) return {};
    const std::uint32_t inRow = std::min(cost[1], cost[-1]);
    const std::uint32_t inColumn = std::min(cost[stride], cost[-stride]);
    const int east = cost[1] <= cost[-1] ? 1 : -1;
    const int south = cost[stride] <= cost[-stride] ? 1 : -1;
    const std::uint32_t between = cost[east + south * stride];
    const std::uint32_t cheaper = std::min(inRow, inColumn);
    const std::uint32_t costlier = inRow ^ inColumn ^ cheaper;
    // On a ridge between two ways, a blend of both would lead along neither.
    const std::uint32_t ridge = between > costlier ? 1 : 0;
    const std::uint32_t level =
        danger == 0 ? costlier
                    : unweighted(cheaper, costlier, DangerMap::stepsPerTile + danger, DangerMap::stepsPerTile);
    const EikonalStep step =
        eikonalStep(cheaper, level, ((inRow | inColumn | between | *cost) & IntegrationField::solid) | ridge);

    const bool alongRow = inRow <= inColumn;
    const unsigned major = alongRow ? 2 - 2 * east : 4 - 2 * south;
    const unsigned side = (east == south) == alongRow ? 1 : 7; // An eighth of a turn toward the minor part.
    const bool diagonal = step.minor > minorAtHalfAnEighth && between < *cost;
    Arrow arrow{static_cast<std::int8_t>(east * (alongRow ? step.major : step.minor)),
                static_cast<std::int8_t>(south * (alongRow ? step.minor : step.major)),
                static_cast<std::uint8_t>((major + side * unsigned{diagonal}) % 8 +
                                          Arrow::barred * (cheaper & IntegrationField::solid))};
    if (((cost[stride + 1] | cost[stride - 1] | cost[1 - stride] | cost[-1 - stride]) & IntegrationField::solid) == 0)
        return arrow;

    // The arrow points between two straight headings, or along one. The corners that matter are just outside them.
    const unsigned other = step.minor > 0 ? major + 2 * side : major;
    const unsigned left = ((side == 1 ? major : other) + 7) % 8;
    const unsigned right = ((side == 1 ? other : major) + 1) % 8;
    const auto solid = [&](unsigned heading) {
        return cost[compass[heading % 8].x + compass[heading % 8].y * stride] & IntegrationField::solid;
    };
    arrow.marks |= static_cast<std::uint8_t>(Arrow::cornerLeft * (solid(left) & ~solid(left + 7)) +
                                             Arrow::cornerRight * (solid(right) & ~solid(right + 1)));
    arrow.corners = static_cast<std::uint8_t>(left + 16 * right);
    return arrow;
}

std::optional<float> FlowField::cost(Tile tile) const {
    if (!costs_.contains(tile)) return std::nullopt;
    const std::uint32_t cost = costs_.costs[costs_.cellOf(tile)];
    if (cost > IntegrationField::highest) return std::nullopt;
    return static_cast<float>(cost & ~IntegrationField::solid) / EikonalStep::costPerTile;
}

Vec2 FlowField::directionNearObstacles(Vec2 position) const {
    const Tile tile = tileAt(position);
    const Arrow arrow = arrowAt(tile);
    if ((arrow.marks & nowhere) != 0) return directionOffClosedTile(position);

    // Solid tiles were grown by the margin, so what is left of the radius is all that must clear them.
    const float clearance =
        std::clamp(body_.radius - static_cast<float>(margin_) * tileSize + 0.5F, 2.0F, tileSize / 2);
    const auto toCorner = [&](int heading) { return centreOf(tile) + cornerOf(compass[heading]) / 2 - position; };
    Vec2 way = arrow.direction();
    if ((arrow.marks & Arrow::cornerLeft) != 0) way = bendRound(way, toCorner(arrow.corners % 16), -1, clearance);
    if ((arrow.marks & Arrow::cornerRight) != 0) way = bendRound(way, toCorner(arrow.corners / 16), 1, clearance);
    return way;
}

// A body can be on a tile that the field has as closed: a tree has fallen since, or a large one was pushed to a corner.
Vec2 FlowField::directionOffClosedTile(Vec2 position) const {
    const Tile tile = tileAt(position);
    if (!costs_.contains(tile) || costs_.costs[costs_.cellOf(tile)] != IntegrationField::closed) return {};
    std::uint32_t lowest = IntegrationField::highest;
    Vec2 way;
    for (int heading = 0; heading < 8; heading += margin_ == 0 ? 2 : 1) {
        const std::uint32_t cost = costs_.costs[costs_.cellOf(tile + compass[heading])];
        if (cost >= lowest || (cost & IntegrationField::solid) != 0) continue;
        lowest = cost;
        way = normalised(centreOf(tile + compass[heading]) - position);
    }
    return way;
}

} // namespace stockade
