#include "shared/pilot/tasks/plot.hpp"

#include "shared/world/fort.hpp"
#include "shared/world/players/placement.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace stockade {
namespace {

constexpr int plotRadius = Plot::ringRadius + 4;
constexpr int quarrySearch = 12; ///< Tiles beyond the least distance, within which a quarry's site is sought.
constexpr float farAway = 1e6F;

constexpr std::array sides{Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}};

/// Whether friends could still get from each side of a tile to the others, without leaving the plot, were it a wall.
bool canGoRound(const Grid& grid, Footprint centre, Tile wall) {
    const Tile middle = tileAt(centre.centre());
    constexpr int side = 2 * plotRadius + 1;
    std::array<bool, side * side> reached{};
    const auto cell = [&](Tile tile) {
        return (tile.y - middle.y + plotRadius) * side + tile.x - middle.x + plotRadius;
    };
    const auto open = [&](Tile tile) {
        return tile != wall && Plot::tilesOut(centre, tile) <= plotRadius && !grid.blocks(tile, Mover::Friend);
    };
    std::vector<Tile> frontier;
    const auto reach = [&](Tile tile) {
        if (open(tile) && !std::exchange(reached[cell(tile)], true)) frontier.push_back(tile);
    };
    for (const Tile step : sides) {
        if (frontier.empty()) reach(wall + step);
    }
    while (!frontier.empty()) {
        const Tile tile = frontier.back();
        frontier.pop_back();
        for (const Tile step : sides) reach(tile + step);
    }
    return std::ranges::all_of(sides, [&](Tile step) { return !open(wall + step) || reached[cell(wall + step)]; });
}

float distanceToNearest(Vec2 point, std::span<const Vec2> places) {
    float nearest = farAway;
    for (const Vec2 place : places) nearest = std::min(nearest, distance(point, place));
    return nearest;
}

} // namespace

int Plot::tilesOut(Footprint centre, Tile tile) {
    const Tile offset = tile - tileAt(centre.centre());
    return std::max(std::abs(offset.x), std::abs(offset.y));
}

Vec2 Plot::behindWall(Footprint centre, Vec2 place) {
    return centreOf(
        tileAt(Box::around(centreOf(tileAt(centre.centre())), (ringRadius - 1) * tileSize).nearestTo(place)));
}

Plot::Plot(const Situation& situation, Footprint centre)
    : situation_(situation), scene_(situation.scene), centre_(centre), middle_(tileAt(centre.centre())) {
    for (const StructureSighting& structure : scene_.structures) {
        if (scene_.rules[structure.kind].role == Role::Building) built_.push_back(structure);
    }
}

int Plot::count(KindId kind) const {
    return static_cast<int>(std::ranges::count_if(built_, [&](const StructureSighting& structure) {
        return structure.kind == kind || scene_.rules[structure.kind].improves == kind;
    }));
}

/// The cheapest free site within so many tiles of the middle. `costOf` gives nothing for one that will not do.
template <class Cost>
std::optional<BuildOrder> Plot::cheapest(KindId kind, int radius, Cost costOf) const {
    const auto occupied = [&](Footprint site) {
        return scene_.rules[kind].obstacle != Obstacle::Fixture &&
               std::ranges::any_of(scene_.units, [&](const UnitSighting& unit) {
                   return site.box().grown(scene_.rules[unit.kind].radius).contains(unit.position);
               });
    };
    std::optional<BuildOrder> best;
    float bestCost = std::numeric_limits<float>::max();
    Footprint{middle_ - Tile{radius, radius}, 2 * radius + 1}.forEachTile([&](Tile corner) {
        if (scene_.grid.blocks(corner, Mover::Monster) || scene_.grid.obstacle(corner) != Obstacle::None) return;
        const Footprint site{corner, scene_.rules[kind].side};
        const std::optional<float> cost = costOf(site);
        if (!cost || *cost >= bestCost || situation_.failedPlaces.has(site.centre()) || occupied(site)) return;
        best = {kind, corner};
        bestCost = *cost;
    });
    return best;
}

/// With a free tile all round it and clear of the ring, a building closes no way.
bool Plot::roomy(Footprint site) const {
    bool free = true;
    Footprint{site.corner - Tile{1, 1}, site.side + 2}.forEachTile([&](Tile tile) {
        const bool taken = site.contains(tile) && scene_.grid.obstacle(tile) != Obstacle::None;
        free = free && !taken && !scene_.grid.blocks(tile, Mover::Monster) && tilesOut(tile) != ringRadius;
    });
    return free;
}

std::vector<Vec2> Plot::routeBetween(int nearest, int farthest) const {
    std::vector<Vec2> places;
    for (const HordeRoute& route : situation_.pathfinder.routes(scene_)) {
        for (const Tile tile : route.tiles) {
            if (tilesOut(tile) >= nearest && tilesOut(tile) <= farthest) places.push_back(centreOf(tile));
        }
    }
    return places;
}

std::optional<BuildOrder> Plot::home(KindId kind) const {
    return cheapest(kind, plotRadius, [&](Footprint site) -> std::optional<float> {
        if (!roomy(site)) return std::nullopt;
        return distance(site.centre(), centre_.centre()) + (tilesOut(site.corner) > ringRadius ? 1000.0F : 0.0F);
    });
}

std::optional<BuildOrder> Plot::tower(KindId kind) const {
    const std::vector<Vec2> route = routeBetween(ringRadius - 2, ringRadius + 4);
    std::vector<float> cover(route.size(), 1);
    for (const StructureSighting& structure : built_) {
        for (std::size_t step = 0; step < route.size(); ++step) {
            cover[step] +=
                within(route[step], centreOf(structure.corner), scene_.rules[structure.kind].range) ? 1.0F : 0.0F;
        }
    }
    const Kind& tower = scene_.rules[kind];
    // What has a least range stands farther back.
    const int bestOut = ringRadius - 2 - tileAt(tower.minRange) / 2;
    return cheapest(kind, plotRadius, [&](Footprint site) -> std::optional<float> {
        if (!roomy(site)) return std::nullopt;
        float cost = 0.1F * static_cast<float>(std::abs(tilesOut(site.corner) - bestOut)) +
                     (tilesOut(site.corner) > ringRadius ? 1000.0F : 0.0F);
        for (std::size_t step = 0; step < route.size(); ++step) {
            const float away = distance(route[step], site.centre());
            if (away >= tower.minRange && away <= tower.range) cost -= (1.5F - away / tower.range) / cover[step];
        }
        return cost;
    });
}

std::optional<BuildOrder> Plot::ringPiece(KindId wall) const {
    const auto gate = scene_.rules.kindNamed("gate");
    if (!gate || scene_.rules[*gate].cost <= 0) return std::nullopt;
    const auto isGateway = [&](Tile tile) { return tile.x == middle_.x || tile.y == middle_.y; };
    // A building that stands across the ring would be its weakest place, so the wall goes round the outside of it.
    std::vector<Footprint> bulges;
    for (const StructureSighting& structure : built_) {
        const Footprint footprint = footprintOf(scene_.rules, structure);
        bool across = false;
        footprint.forEachTile([&](Tile tile) { across = across || tilesOut(tile) == ringRadius; });
        if (across && scene_.rules[structure.kind].obstacle == Obstacle::Building)
            bulges.push_back({footprint.corner - Tile{1, 1}, footprint.side + 2});
    }
    auto order = cheapest(wall, plotRadius - 1, [&](Footprint site) -> std::optional<float> {
        const auto surrounds = [&](Footprint bulge) { return bulge.contains(site.corner); };
        const int out = tilesOut(site.corner);
        if (out < ringRadius || (out > ringRadius && std::ranges::none_of(bulges, surrounds))) return std::nullopt;
        return distance(site.centre(), situation_.here()) - (isGateway(site.corner) ? tileSize * 2 : 0);
    });
    if (order && (isGateway(order->corner) || !canGoRound(scene_.grid, centre_, order->corner))) order->kind = *gate;
    return order;
}

std::optional<BuildOrder> Plot::trap(KindId kind) const {
    const std::vector<Vec2> route = routeBetween(ringRadius + 1, ringRadius + 1);
    std::vector<Vec2> laid;
    for (const StructureSighting& structure : built_) {
        if (structure.kind == kind) laid.push_back(centreOf(structure.corner));
    }
    std::vector<Vec2> bare;
    std::ranges::copy_if(route, std::back_inserter(bare),
                         [&](Vec2 place) { return distanceToNearest(place, laid) > 2 * tileSize; });
    return cheapest(kind, ringRadius + 2, [&](Footprint site) -> std::optional<float> {
        const float away = distanceToNearest(site.centre(), bare);
        return tilesOut(site.corner) > ringRadius && away <= 1.5F * tileSize ? std::optional(away) : std::nullopt;
    });
}

std::optional<BuildOrder> Plot::torch(KindId kind) const {
    std::vector<Vec2> dark = routeBetween(ringRadius + 3, ringRadius + 3);
    std::erase_if(dark, [&](Vec2 place) {
        const auto reaches = [&](float Kind::* reach) {
            return std::ranges::any_of(built_, [&](const StructureSighting& structure) {
                return within(place, footprintOf(scene_.rules, structure).centre(),
                              scene_.rules[structure.kind].*reach);
            });
        };
        return reaches(&Kind::light) || !reaches(&Kind::range);
    });
    return cheapest(kind, ringRadius + 3, [&](Footprint site) -> std::optional<float> {
        const float away = distanceToNearest(site.centre(), dark);
        return tilesOut(site.corner) == ringRadius + 3 && away < scene_.rules[kind].light / 2 ? std::optional(away)
                                                                                              : std::nullopt;
    });
}

std::optional<BuildOrder> Plot::post(KindId kind) const {
    const std::vector<Vec2> route = routeBetween(ringRadius, ringRadius);
    return cheapest(kind, ringRadius, [&](Footprint site) -> std::optional<float> {
        if (tilesOut(site.corner) != ringRadius - 1) return std::nullopt;
        return std::abs(distanceToNearest(site.centre(), route) - 3 * tileSize);
    });
}

std::optional<BuildOrder> Plot::quarry(KindId kind) const {
    const Kind& plan = scene_.rules[kind];
    const Body body{scene_.rules[scene_.rules.player.kind].radius, Mover::Friend};
    const std::vector<Vec2> route = routeBetween(ringRadius, tileAt(plan.remoteness) + 2 * quarrySearch);
    return cheapest(kind, tileAt(plan.remoteness) + quarrySearch, [&](Footprint site) -> std::optional<float> {
        const float away = distance(site.centre(), centre_.centre());
        if (away < plan.remoteness || !bordersRock(scene_.grid, site)) return std::nullopt;
        bool free = true;
        site.forEachTile([&](Tile tile) {
            free = free && !scene_.grid.blocks(tile, Mover::Monster) && scene_.grid.obstacle(tile) == Obstacle::None;
        });
        if (!free || !situation_.pathfinder.connected(scene_.grid, body, situation_.here(), site)) return std::nullopt;
        return away - 2 * std::min(distanceToNearest(site.centre(), route), 8 * tileSize);
    });
}

std::optional<BuildOrder> Plot::improvement(KindId kind) const {
    const std::vector<Vec2> route = routeBetween(ringRadius, ringRadius);
    std::optional<BuildOrder> best;
    float bestCost = std::numeric_limits<float>::max();
    for (const StructureSighting& structure : built_) {
        const Vec2 place = footprintOf(scene_.rules, structure).centre();
        if (structure.kind != scene_.rules[kind].improves || situation_.failedPlaces.has(place)) continue;
        const float cost = distanceToNearest(place, route) + 0.25F * distance(place, situation_.here());
        if (cost >= bestCost) continue;
        best = {kind, structure.corner};
        bestCost = cost;
    }
    return best;
}

} // namespace stockade
