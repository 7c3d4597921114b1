#include "shared/world/players/placement.hpp"

#include "shared/world/fort.hpp"

#include <algorithm>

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

std::optional<std::string_view> whyNotImprove(const Scene& scene, const Kind& kind, Tile corner) {
    const StructureSighting* old = structureAt(scene, corner);
    if (old == nullptr) return "There is nothing here to improve";
    if (old->kind != kind.improves || old->corner != corner) return "That cannot be improved in this way";
    return std::nullopt;
}

std::optional<std::string_view> whyNotQuarry(const Scene& scene, const Kind& kind, Footprint footprint) {
    if (!bordersRock(scene.grid, footprint)) return "It must stand against rock";
    const auto centre = findTownCentre(scene);
    if (centre && distance(centre->centre(), footprint.centre()) < kind.remoteness) {
        return "The good stone is farther from the village";
    }
    return std::nullopt;
}

bool isOccupied(const Scene& scene, Footprint footprint) {
    return std::ranges::any_of(scene.units, [&](const UnitSighting& unit) {
        const Kind& body = scene.rules[unit.kind];
        return body.role != Role::Projectile && !body.flies &&
               within(unit.position, footprint.box().nearestTo(unit.position), body.radius - 0.05F);
    });
}

} // namespace

bool bordersRock(const Grid& grid, Footprint footprint) {
    bool rock = false;
    footprint.forEachTile([&](Tile tile) {
        for (const Tile side : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
            rock = rock || grid.terrain(tile + side) == Terrain::Rock;
        }
    });
    return rock;
}

std::optional<std::string_view> whyNotBuild(const Scene& scene, BuildOrder order) {
    const Kind& kind = scene.rules[order.kind];
    if (!scene.standing.features.building || scene.standing.phase == Phase::Over) return "There is no building now";
    if (scene.own == nullptr || scene.own->downUntil) return "You cannot build while down";
    if (kind.role != Role::Building || kind.cost <= 0) return "That cannot be built";
    if (!scene.grid.contains(order.corner)) return "Off the map";
    const Footprint footprint{order.corner, kind.side};
    if (!within(scene.own->motion.position, footprint.centre(), scene.rules.player.buildReach)) return "Too far away";
    if (kind.improves) {
        if (const auto reason = whyNotImprove(scene, kind, order.corner)) return reason;
    } else {
        if (const auto reason = whyNotOn(scene.grid, footprint)) return reason;
        if (const auto reason = kind.remoteness > 0 ? whyNotQuarry(scene, kind, footprint) : std::nullopt)
            return reason;
        if (kind.obstacle != Obstacle::Fixture && isOccupied(scene, footprint)) return "Someone is in the way";
    }
    if (scene.standing.wood < kind.cost) return "Not enough wood";
    if (scene.standing.stone < kind.stone) return "Not enough stone";
    return std::nullopt;
}

} // namespace stockade
