#include "shared/world/players/placement.hpp"

namespace stockade {
namespace {

std::optional<std::string_view> whyNotOn(const Grid& grid, Footprint footprint) {
    std::optional<std::string_view> reason;
    footprint.forEachTile([&](Tile tile) {
        if (grid.terrain(tile) == Terrain::Water) reason = "Cannot build on water";
        if (grid.terrain(tile) == Terrain::Rock) reason = "Cannot build on rock";
        if (grid.obstacle(tile) == Obstacle::None) return;
        reason = grid.obstacle(tile) == Obstacle::Tree ? "A tree is in the way" : "Something is built here";
    });
    return reason;
}

} // namespace

std::optional<std::string_view> whyNotBuild(const Scene& scene, BuildOrder order) {
    const Kind& kind = scene.rules[order.kind];
    if (!scene.standing.features.building || scene.standing.phase == Phase::Over) return "There is no building now";
    if (scene.own == nullptr || scene.own->downUntil) return "You cannot build while down";
    if (kind.role != Role::Building || kind.cost <= 0) return "That cannot be built";
    if (!scene.grid.contains(order.corner)) return "Off the map";
    const Footprint footprint{order.corner, kind.side};
    if (!within(scene.own->motion.position, footprint.centre(), scene.rules.player.buildReach)) return "Too far away";
    if (const auto reason = whyNotOn(scene.grid, footprint)) return reason;
    for (const UnitSighting& unit : scene.units) {
        const Kind& body = scene.rules[unit.kind];
        if (body.role == Role::Projectile || body.flies) continue;
        if (within(unit.position, footprint.box().nearestTo(unit.position), body.radius - 0.05F)) {
            return "Someone is in the way";
        }
    }
    if (scene.standing.wood < kind.cost) return "Not enough wood";
    return std::nullopt;
}

} // namespace stockade
