#include "shared/nav/fields/horde_routes.hpp"

#include "shared/nav/fields/flow_field.hpp"
#include "shared/nav/map/compass.hpp"
#include "shared/world/fort.hpp"

#include <limits>

namespace stockade {
namespace {

constexpr Body smallWalker{14, Mover::Monster};
constexpr float strideLength = tileSize / 2;

/// A lair may lie in a tree or a wall, so the route begins at the nearest tile that leads anywhere.
std::optional<Tile> startNear(const FlowField& field, Vec2 lair) {
    std::optional<Tile> start;
    Footprint{tileAt(lair) - Tile{2, 2}, 5}.forEachTile([&](Tile tile) {
        if (field.heading(tile) == FlowField::nowhere) return;
        if (!start || distance(centreOf(tile), lair) < distance(centreOf(*start), lair)) start = tile;
    });
    return start;
}

/// Walks the field's own arrows, as a monster does. Its eight headings alone would drift from them over open ground.
HordeRoute follow(const FlowField& field, const Grid& grid, Tile start, Footprint centre) {
    HordeRoute route{{start}};
    Vec2 position = centreOf(start);
    for (std::size_t strides = 0; strides < grid.area(); ++strides) {
        const Tile here = route.tiles.back();
        if (centre.contains(here) || field.heading(here) == FlowField::nowhere) break;
        if (!route.breach && grid.blocks(here, Mover::Monster)) route.breach = here;
        position += field.direction(position) * strideLength;
        const Tile next = tileAt(position);
        const bool stuck = next != here && (grid.blocks(next, Mover::Monster) || field.cost(next) >= field.cost(here));
        if (stuck || grid.blocks(here, Mover::Monster)) position = centreOf(here + compass[field.heading(here)]);
        if (tileAt(position) != here) route.tiles.push_back(tileAt(position));
    }
    return route;
}

} // namespace

std::vector<HordeRoute> hordeRoutes(const Scene& scene, std::span<const BuildOrder> planned) {
    const auto centre = findTownCentre(scene);
    if (!centre || scene.grid.area() > maxTilesRouted) return {};

    Grid grid = scene.grid;
    std::vector<float> breachCosts(grid.area());
    const auto stand = [&](KindId id, Tile corner, float health) {
        const Kind& kind = scene.rules[id];
        Footprint{corner, kind.side}.forEachTile([&](Tile tile) {
            if (!grid.contains(tile)) return;
            grid.setObstacle(tile, kind.obstacle);
            breachCosts[grid.indexOf(tile)] =
                std::max(health * kind.health, 0.0F) * scene.rules.breachCost / static_cast<float>(kind.side);
        });
    };
    for (const StructureSighting& structure : scene.structures)
        stand(structure.kind, structure.corner, structure.health);
    for (const BuildOrder order : planned) stand(order.kind, order.corner, 1);

    FlowField field(smallWalker);
    field.begin({&*centre, 1}, scene.belief != nullptr ? scene.belief->danger : DangerMap());
    const BreachCost costOf = [&](Tile tile) { return breachCosts[grid.indexOf(tile)]; };
    while (field.building()) field.advance(grid, costOf, std::numeric_limits<int>::max() / 2);

    std::vector<HordeRoute> routes;
    for (const Vec2 lair : scene.standing.forecast.lairs) {
        if (const auto start = startNear(field, lair)) routes.push_back(follow(field, grid, *start, *centre));
    }
    return routes;
}

} // namespace stockade
