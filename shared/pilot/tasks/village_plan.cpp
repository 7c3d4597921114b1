#include "shared/pilot/tasks/village_plan.hpp"

#include <array>
#include <limits>
#include <utility>

namespace stockade {
namespace {

constexpr int ringRadius = 8; ///< Tiles from the middle of the town centre to the walls.
constexpr int plotRadius = ringRadius + 4;

/// One step of the build order.
struct Need {
    std::string_view kind;
    int count = 0; ///< How many the village should have. Walls ignore it, and need the whole ring.
};

constexpr std::array needs{Need{"sawmill", 1}, Need{"tower", 1}, Need{"house", 3}, Need{"tower", 2}, Need{"house", 4},
                           Need{"wall", 0},    Need{"tower", 5}, Need{"house", 5}, Need{"tower", 60}};

constexpr std::array sides{Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}};

int tilesOut(Tile middle, Tile tile) { return std::max(std::abs(tile.x - middle.x), std::abs(tile.y - middle.y)); }

/// Whether friends could still get from each side of a tile to the others, without leaving the plot, were it a wall.
bool canGoRound(const Grid& grid, Tile middle, Tile wall) {
    constexpr int side = 2 * plotRadius + 1;
    std::array<bool, side * side> reached{};
    const auto cell = [&](Tile tile) {
        return (tile.y - middle.y + plotRadius) * side + tile.x - middle.x + plotRadius;
    };
    const auto open = [&](Tile tile) {
        return tile != wall && tilesOut(middle, tile) <= plotRadius && !grid.blocks(tile, Mover::Friend);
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

/// Chooses building sites on the ground about the town centre.
class Plot {
public:
    Plot(const Scene& scene, Footprint centre, const FailedPlaces& failedPlaces)
        : scene_(scene), failedPlaces_(failedPlaces), centre_(centre.centre()), middle_(tileAt(centre_)) {}

    [[nodiscard]] std::optional<BuildOrder> meet(Need need) const {
        const auto kind = scene_.rules.kindNamed(need.kind);
        if (!kind || scene_.rules[*kind].cost <= 0) return std::nullopt;
        if (scene_.rules[*kind].obstacle == Obstacle::Wall) return ringPiece(*kind);
        std::vector<Vec2> built;
        for (const StructureSighting& structure : scene_.structures) {
            if (structure.kind == *kind) built.push_back(footprintOf(scene_.rules, structure).centre());
        }
        if (std::ssize(built) >= need.count) return std::nullopt;
        if (need.kind == "tower") return building(*kind, [&](Vec2 spot) { return towerCost(spot, built); });
        return building(*kind, [&](Vec2 spot) { return distance(spot, centre_); });
    }

private:
    /// The corner of the cheapest free footprint. `costOf` gives nothing for one that will not do.
    template <class Cost>
    [[nodiscard]] std::optional<Tile> cheapest(int side, Cost costOf) const {
        std::optional<Tile> best;
        float bestCost = std::numeric_limits<float>::max();
        Footprint{middle_ - Tile{plotRadius, plotRadius}, 2 * plotRadius + 1}.forEachTile([&](Tile corner) {
            if (scene_.grid.blocks(corner, Mover::Monster)) return;
            const Footprint site{corner, side};
            const std::optional<float> cost = costOf(site);
            if (!cost || *cost >= bestCost || failedPlaces_.has(site.centre()) || occupied(site)) return;
            best = corner;
            bestCost = *cost;
        });
        return best;
    }

    [[nodiscard]] bool occupied(Footprint site) const {
        return std::ranges::any_of(scene_.units, [&](const UnitSighting& unit) {
            return site.box().grown(scene_.rules[unit.kind].radius).contains(unit.position);
        });
    }

    /// With a free tile all round it and clear of the ring, a building closes no way.
    [[nodiscard]] bool roomy(Footprint site) const {
        bool free = true;
        Footprint{site.corner - Tile{1, 1}, site.side + 2}.forEachTile([&](Tile tile) {
            free = free && !scene_.grid.blocks(tile, Mover::Monster) && tilesOut(middle_, tile) != ringRadius;
        });
        return free;
    }

    template <class Cost>
    [[nodiscard]] std::optional<BuildOrder> building(KindId kind, Cost costAt) const {
        const auto corner = cheapest(scene_.rules[kind].side, [&](Footprint site) -> std::optional<float> {
            if (!roomy(site)) return std::nullopt;
            const bool outside = tilesOut(middle_, site.corner) > ringRadius;
            return costAt(site.centre()) + (outside ? 1000.0F : 0.0F);
        });
        if (!corner) return std::nullopt;
        return BuildOrder{kind, *corner};
    }

    /// A tower belongs just inside the walls, apart from the others and toward tonight's lairs.
    [[nodiscard]] float towerCost(Vec2 spot, std::span<const Vec2> towers) const {
        float cost = 4 * tileSize * static_cast<float>(std::abs(tilesOut(middle_, tileAt(spot)) - (ringRadius - 2)));
        for (const Vec2 tower : towers) cost += std::max(200 - distance(spot, tower), 0.0F) / 2;
        return cost - 80 * facesLair(spot);
    }

    /// Seen from the town centre: 1 if a spot lies straight toward one of tonight's lairs, -1 if away from all.
    [[nodiscard]] float facesLair(Vec2 spot) const {
        float most = -1;
        for (const Vec2 lair : scene_.standing.forecast.lairs) {
            most = std::max(most, dot(normalised(spot - centre_), normalised(lair - centre_)));
        }
        return most;
    }

    /// The gates in the middle of each side come first, then the walls, from where the pilot stands.
    [[nodiscard]] std::optional<BuildOrder> ringPiece(KindId wall) const {
        const auto gate = scene_.rules.kindNamed("gate");
        if (!gate || scene_.rules[*gate].cost <= 0) return std::nullopt;
        const auto isGateway = [&](Tile tile) { return tile.x == middle_.x || tile.y == middle_.y; };
        const auto tile = cheapest(1, [&](Footprint site) -> std::optional<float> {
            if (tilesOut(middle_, site.corner) != ringRadius) return std::nullopt;
            return distance(site.centre(), scene_.own->motion.position) - (isGateway(site.corner) ? tileSize * 2 : 0);
        });
        if (!tile) return std::nullopt;
        return BuildOrder{isGateway(*tile) || !canGoRound(scene_.grid, middle_, *tile) ? *gate : wall, *tile};
    }

    const Scene& scene_;
    const FailedPlaces& failedPlaces_;
    Vec2 centre_;
    Tile middle_;
};

} // namespace

Footprint footprintOf(const Rules& rules, const StructureSighting& structure) {
    return {structure.corner, rules[structure.kind].side};
}

std::optional<Footprint> findTownCentre(const Scene& scene) {
    for (const StructureSighting& structure : scene.structures) {
        if (structure.kind == scene.rules.townCentre) return footprintOf(scene.rules, structure);
    }
    return std::nullopt;
}

std::optional<BuildOrder> nextBuilding(const Scene& scene, Footprint centre, const FailedPlaces& failedPlaces) {
    const Plot plot(scene, centre, failedPlaces);
    for (const Need need : needs) {
        if (const auto order = plot.meet(need)) return order;
    }
    return std::nullopt;
}

} // namespace stockade
