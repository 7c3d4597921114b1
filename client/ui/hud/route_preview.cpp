#include "client/ui/hud/route_preview.hpp"

#include "client/ui/hud/building/toolbox.hpp"
#include "client/ui/widgets/theme.hpp"

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

/// The pause between searches, for each tile of the map. It is a second on the largest that is routed.
constexpr float secondsPerTile = 1.0F / maxTilesRouted;
constexpr float healthSteps = 8;
constexpr float marchingSpeed = 1.2F; ///< Tiles a second.

/// A point of the route with the staircase of its tiles smoothed out.
Vec2 pointOf(const HordeRoute& route, std::size_t step) {
    const auto at = [&](std::size_t index) { return centreOf(route.tiles[std::min(index, route.tiles.size() - 1)]); };
    return (at(std::max<std::size_t>(step, 1) - 1) + at(step) * 2 + at(step + 1)) / 4;
}

/// A chevron, since a triangle this small seems to point three ways.
void drawArrowhead(Canvas& canvas, Vec2 at, Vec2 way, float opacity) {
    const auto draw = [&](float rim, Colour colour) {
        const Vec2 tip = at + way * (6 + 1.6F * rim);
        const Vec2 notch = at - way * (0.5F + rim);
        for (const Vec2 side : {perpendicular(way), -perpendicular(way)}) {
            const Vec2 wing = at + side * (7 + rim);
            canvas.polygon(std::array{tip, wing - way * (2 - rim / 2), wing - way * (7.5F + 2 * rim), notch}, colour);
        }
    };
    draw(1.5F, bark.faded(0.8F * opacity));
    draw(0, routeColour.faded(opacity));
}

} // namespace

void RoutePreview::update(const MatchView& view, std::optional<BuildOrder> planned) {
    const Scene& scene = *view.scene;
    if (causes_ && view.clock - searchedAt_ < secondsPerTile * static_cast<float>(scene.grid.area())) return;
    Causes causes{.gridRevision = scene.grid.revision(), .lairs = scene.standing.forecast.lairs};
    if (planned) causes.planned = {planned->kind, planned->corner};
    if (scene.belief != nullptr) causes.danger = scene.belief->danger;
    for (const StructureSighting& structure : scene.structures) {
        if (!isBarrier(scene.rules[structure.kind])) continue;
        causes.barriers.emplace_back(structure.kind, static_cast<int>(structure.health * healthSteps));
    }
    if (causes == causes_) return;
    causes_ = std::move(causes);
    searchedAt_ = view.clock;
    ++searches_;
    routes_ = planned ? hordeRoutes(scene, {&*planned, 1}) : hordeRoutes(scene);
}

void RoutePreview::drawInWorld(Canvas& canvas, const MatchView& view) const {
    const MapProjection projection{view.world, canvas.bounds()};
    const float stride = std::fmod(view.clock * marchingSpeed, 1.0F);
    for (const HordeRoute& route : routes_) {
        bool inside = false;
        for (std::size_t step = 0; step + 1 < route.tiles.size(); ++step) {
            inside = inside || route.tiles[step] == route.breach;
            const Vec2 from = pointOf(route, step);
            const Vec2 to = pointOf(route, step + 1);
            if (!view.world.grown(tileSize).contains(from)) continue;
            drawArrowhead(canvas, projection.toScreen(lerp(from, to, stride)), normalised(to - from),
                          inside ? 0.55F : 0.95F);
        }
    }
    for (const HordeRoute& route : routes_) {
        if (route.breach) drawBreach(canvas, projection.toScreen(centreOf(*route.breach)), 11 + 2 * view.pulse());
    }
}

void RoutePreview::drawOnMap(Canvas& canvas, const MapProjection& projection, float size) const {
    // Steps of about three units, however many tiles that is.
    const auto stride = static_cast<std::size_t>(std::max(1.0F, 3 / (projection.scale() * tileSize)));
    for (const HordeRoute& route : routes_) {
        for (std::size_t step = 0; step + 1 < route.tiles.size(); step += stride) {
            strokeLine(canvas, projection.toScreen(pointOf(route, step)),
                       projection.toScreen(pointOf(route, step + stride)), 1.6F * size, routeColour);
        }
    }
    for (const HordeRoute& route : routes_) {
        if (route.breach) drawBreach(canvas, projection.toScreen(centreOf(*route.breach)), 4.5F * size);
    }
}

void drawBreach(Canvas& canvas, Vec2 at, float radius) {
    fillDisc(canvas, at, radius + 1.5F, bark);
    fillDisc(canvas, at, radius, routeColour);
    // An exclamation mark, since a cross means a refused site.
    const float thickness = std::max(1.4F, radius / 3.5F);
    strokeLine(canvas, at - Vec2{0, radius * 0.68F}, at + Vec2{0, radius * 0.18F}, thickness, white);
    fillDisc(canvas, at + Vec2{0, radius * 0.55F}, thickness * 0.6F, white);
}

} // namespace stockade::ui
