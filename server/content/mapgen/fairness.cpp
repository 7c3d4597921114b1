#include "server/content/mapgen/fairness.hpp"

#include "server/content/mapgen/settlements.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/map/line_of_sight.hpp"
#include "shared/world/players/placement.hpp"

#include <functional>
#include <queue>
#include <tuple>

namespace stockade::mapgen {
namespace {

// Distances are in tiles, and suit the default rules.
constexpr std::size_t minLairs = 4;
constexpr float minLairWalk = 0.75F; ///< As a share of lairDistance.
constexpr float maxLairWalk = 1.6F;
constexpr float maxWalkSpread = 1.5F; ///< The longest walk from a lair, over the shortest.
constexpr int minNearTrees = 150;
constexpr float maxWoodWalk = 34;
constexpr int minQuarrySites = 6;
constexpr Interval quarryDistance{18.5F, 29};
constexpr float maxQuarryWalk = 42;
constexpr Interval errandDistance{22, 36};
constexpr float minErrandShare = 0.1F;

int sideOf(std::string_view kind) {
    if (kind == "town_centre") return 3;
    return kind == "house" || kind == "sawmill" ? 2 : 1;
}

bool isOpen(const Grid& grid, Footprint square) {
    bool open = true;
    square.forEachTile([&](Tile tile) { open = open && !grid.blocks(tile, Mover::Monster); });
    return open;
}

/// How far each tile is from the start, for a body that needs `margin` free tiles on every side (Dijkstra's method).
/// It stops beyond the longest walk that could be fair.
TileTable<float> walksFrom(const Grid& grid, Tile start, int margin) {
    using Entry = std::tuple<float, int, int>;
    const float farthest = maxLairWalk * lairDistance(grid.width());
    const auto fits = [&](Tile tile) { return isOpen(grid, {tile - Tile{margin, margin}, 2 * margin + 1}); };
    TileTable<float> walks(grid.width(), unreached);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    walks[start] = 0;
    open.emplace(0.0F, start.x, start.y);
    while (!open.empty()) {
        const auto [walked, x, y] = open.top();
        const Tile tile{x, y};
        open.pop();
        if (walked > walks[tile]) continue;
        for (const Tile step : neighbourSteps) {
            const Tile next = tile + step;
            const bool diagonal = step.x != 0 && step.y != 0;
            const float further = walked + (diagonal ? 1.414F : 1);
            if (!walks.contains(next) || further >= walks[next] || further > farthest || !fits(next)) continue;
            if (diagonal && !(fits({next.x, tile.y}) && fits({tile.x, next.y}))) continue;
            walks[next] = further;
            open.emplace(further, next.x, next.y);
        }
    }
    return walks;
}

/// The level's ground with its trees and buildings, but for the town centre, from which all walks start.
Grid builtUp(const Level& level) {
    Grid grid = level.ground;
    for (const LevelObject& object : level.objects) {
        const int side = sideOf(object.kind);
        if (object.kind == "tree") grid.setObstacle(tileAt(object.position), Obstacle::Tree);
        if (side == 2) grid.setObstacle(Footprint::around(object.position, side), Obstacle::Building);
    }
    return grid;
}

class Judge {
public:
    Judge(const Level& level, Tile centre)
        : level_(level), centre_(centre), grid_(builtUp(level)), walks_(walksFrom(grid_, centre, 0)) {}

    [[nodiscard]] std::string_view verdict() const {
        if (!hasRoomForFort()) return "there is no room for a ring of walls";
        if (!std::ranges::all_of(level_.objects, [this](const LevelObject& object) { return standsWell(object); })) {
            return "something stands where it cannot, or is cut off";
        }
        if (const std::string_view fault = judgeLairs(); !fault.empty()) return fault;
        if (nearTrees() < minNearTrees) return "too little wood is within reach";
        if (quarrySites() < minQuarrySites) return "no quarry is within reach";
        if (errandShare() < minErrandShare) return "there is too little open country for errands";
        return {};
    }

private:
    [[nodiscard]] bool hasRoomForFort() const {
        const Footprint plot{centre_ - Tile{fortRadius, fortRadius}, 2 * fortRadius + 1};
        bool treeless = true;
        plot.forEachTile([&](Tile tile) { treeless = treeless && grid_.obstacle(tile) != Obstacle::Tree; });
        return treeless && isOpen(level_.ground, plot);
    }

    [[nodiscard]] bool standsWell(const LevelObject& object) const {
        const Footprint footprint = Footprint::around(object.position, sideOf(object.kind));
        if (!isOpen(level_.ground, footprint)) return false;
        const bool walks = footprint.side == 1 && object.kind != "tree" && object.kind != "lair";
        return !walks || walks_[footprint.corner] < unreached;
    }

    [[nodiscard]] std::string_view judgeLairs() const {
        const TileTable<float> wideWalks = walksFrom(grid_, centre_, 1);
        std::vector<float> walks;
        for (const LevelObject& object : level_.objects) {
            if (object.kind != "lair") continue;
            if (wideWalks[tileAt(object.position)] == unreached) return "a lair has no wide way that is short enough";
            walks.push_back(walks_[tileAt(object.position)]);
        }
        if (walks.size() < minLairs) return "there are too few lairs";
        const auto [shortest, longest] = std::ranges::minmax(walks);
        if (shortest < minLairWalk * lairDistance(grid_.width())) return "a lair is too near";
        return longest > maxWalkSpread * shortest ? "one lair is much farther than another" : "";
    }

    /// Trees are no obstacle here, since those in front are felled first.
    [[nodiscard]] std::ptrdiff_t nearTrees() const {
        const TileTable<float> walks = walksFrom(level_.ground, centre_, 0);
        return std::ranges::count_if(level_.objects, [&](const LevelObject& object) {
            return object.kind == "tree" && walks[tileAt(object.position)] <= maxWoodWalk;
        });
    }

    [[nodiscard]] int quarrySites() const {
        int sites = 0;
        walks_.forEachTile([&](Tile corner) {
            if (walks_[corner] > maxQuarryWalk) return;
            const Footprint site{corner, 2};
            const float away = distance(site.centre(), centreOf(centre_)) / tileSize;
            const bool inRange = away >= quarryDistance.low && away <= quarryDistance.high;
            sites += inRange && isOpen(grid_, site) && bordersRock(grid_, site) ? 1 : 0;
        });
        return sites;
    }

    /// Of the places on the map at an errand's distance, the share that are clearings which can be walked to, with no
    /// rock on the straight way.
    [[nodiscard]] float errandShare() const {
        float places = 0;
        float good = 0;
        for (int sample = 0; sample < 360; ++sample) {
            const float outward = static_cast<float>(sample % 8) / 7;
            const float away = errandDistance.low + (errandDistance.high - errandDistance.low) * outward;
            const Tile site = nearestTile(pointOf(centre_) + directionOf(static_cast<float>(sample)) * away);
            if (!grid_.contains(site)) continue;
            ++places;
            const bool clearing = walks_[site] < unreached && isOpen(grid_, {site - Tile{2, 2}, 5});
            if (clearing && hasLineOfSight(grid_, centreOf(centre_), centreOf(site), Mover::Lob)) ++good;
        }
        return good / std::max(places, 1.0F);
    }

    const Level& level_;
    Tile centre_;
    Grid grid_;
    TileTable<float> walks_;
};

} // namespace

std::string_view unfairness(const Level& level) {
    const auto centre = std::ranges::find(level.objects, "town_centre", &LevelObject::kind);
    if (centre == level.objects.end()) return "there is no town centre";
    return Judge(level, tileAt(centre->position)).verdict();
}

} // namespace stockade::mapgen
