#include "shared/nav/search/string_pulling.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// Whether going straight from `from` to `to`, and not by way of `via`, goes deeper into a circle.
bool cutsInto(Circle circle, Vec2 from, Vec2 via, Vec2 to) {
    const auto clearance = [&](Vec2 a, Vec2 b) {
        return distance(nearestOnSegment(a, b, circle.centre), circle.centre);
    };
    return clearance(from, to) + 0.5F < std::min({circle.radius, clearance(from, via), clearance(via, to)});
}

} // namespace

int pullString(const Grid& grid, Body body, Vec2 from, std::vector<Vec2>& waypoints, std::span<const Circle> avoid) {
    int work = 0;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < waypoints.size(); ++index) {
        const Vec2 via = waypoints[index];
        if (index + 1 < waypoints.size()) {
            const Vec2 to = waypoints[index + 1];
            work += 2 + static_cast<int>(distance(from, to) / tileSize);
            const auto cut = [&](Circle circle) { return cutsInto(circle, from, via, to); };
            if (std::none_of(avoid.begin(), avoid.end(), cut) && walkable(grid, from, to, body)) continue;
        }
        from = waypoints[kept++] = via;
    }
    waypoints.resize(kept);
    return work;
}

} // namespace stockade
