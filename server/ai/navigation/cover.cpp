#include "server/ai/navigation/cover.hpp"

#include "server/ai/agent/proximity.hpp"
#include "shared/nav/search/string_pulling.hpp"
#include "shared/world/map/line_of_sight.hpp"

namespace stockade {
namespace {

constexpr int maxWork = 4000;
constexpr int rayCostFactor = 3; ///< Each tile costs rays besides the search's own work.

/// Whether a watcher sees neither the middle nor either edge of a body at that spot.
bool hides(const Grid& grid, Vec2 spot, float radius, Vec2 watcher) {
    const Vec2 side = perpendicular(normalised(spot - watcher)) * radius;
    return !hasLineOfSight(grid, watcher, spot) && !hasLineOfSight(grid, watcher, spot + side) &&
           !hasLineOfSight(grid, watcher, spot - side);
}

} // namespace

CoverPath findCover(const World& world, const WalkMap& map, DijkstraSearch& search, const Unit& unit, Circle threat) {
    const Vec2 ownSide = unit.position - threat.centre;
    const float keepOff = std::min(length(ownSide), 3 * tileSize) - tileSize / 2;
    const auto notPastThreat = [&](Tile tile) {
        const Vec2 spot = centreOf(tile);
        return dot(spot - threat.centre, ownSide) > 0 && !within(spot, threat.centre, keepOff) && threat.contains(spot);
    };
    const auto isCover = [&](Tile tile) {
        // It hides from every player, or it would run to and fro between two.
        const Vec2 spot = centreOf(tile);
        const auto sees = [&](const Unit& player) { return hasLineOfSight(world.grid, player.position, spot); };
        return hides(world.grid, spot, unit.radius, threat.centre) &&
               nearestIn(world, world.index.players, spot, threat.radius, sees) == nullptr;
    };
    const DijkstraResult found = search.nearest(map, unit.position, {.work = maxWork}, isCover, notPastThreat);
    CoverPath cover{.work = rayCostFactor * found.work};
    if (found.tile) {
        search.traceWaypoints(cover.waypoints);
        pullString(world.grid, unit.body(), unit.position, cover.waypoints);
    }
    return cover;
}

} // namespace stockade
