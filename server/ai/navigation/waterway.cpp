#include "server/ai/navigation/waterway.hpp"

#include "shared/nav/map/compass.hpp"

#include <cmath>
#include <queue>
#include <tuple>

namespace stockade {
namespace {

constexpr int maxTilesUnderLand = 8;
constexpr int maxTilesInland = 3; ///< From the water to a landing.
constexpr float landCost = 4;     ///< Times that of water.
constexpr float swimCost = 0.1F;  ///< Tiles of walking that one of swimming is worth.

class WaterSearch {
public:
    WaterSearch(const Grid& grid, Tile start, int reach)
        : grid_(grid), start_(start), window_{start - Tile{reach, reach}, 2 * reach + 1},
          visits_(static_cast<std::size_t>(window_.side) * window_.side) {
        visitOf(start).length = 0;
        open_.emplace(0, start.y, start.x);
    }

    std::optional<Waterway> run(const LandingCost& costOf) {
        std::optional<Tile> best;
        float least = HUGE_VALF;
        while (!open_.empty()) {
            const auto [length, y, x] = open_.top();
            open_.pop();
            const Tile tile{x, y};
            const Visit visit = visitOf(tile);
            if (length > visit.length) continue;
            expand(tile, visit);
            if (visit.dryTiles == 0 || visit.dryTiles > maxTilesInland) continue;
            const float cost = costOf(tile).value_or(HUGE_VALF) + swimCost * length;
            if (cost >= least) continue;
            least = cost;
            best = tile;
        }
        return best ? std::optional(Waterway{waypointsTo(*best), least}) : std::nullopt;
    }

private:
    struct Visit {
        float length = HUGE_VALF;
        int dryTiles = 0; ///< Since the way here was last in water.
        Tile from;
    };
    using Entry = std::tuple<float, int, int>; ///< A length, a row and a column, so that no two are tied.

    Visit& visitOf(Tile tile) {
        const Tile offset = tile - window_.corner;
        return visits_[static_cast<std::size_t>(offset.y) * window_.side + offset.x];
    }

    void expand(Tile tile, const Visit& visit) {
        for (const Tile step : compass) {
            const Tile next = tile + step;
            if (!window_.contains(next) || grid_.terrain(next) == Terrain::Rock) continue;
            const int dryTiles = grid_.terrain(next) == Terrain::Water ? 0 : visit.dryTiles + 1;
            const float stride = distance(centreOf(tile), centreOf(next)) / tileSize;
            const float length = visit.length + stride * (dryTiles > 0 ? landCost : 1);
            if (dryTiles > maxTilesUnderLand || length >= visitOf(next).length) continue;
            visitOf(next) = {length, dryTiles, tile};
            open_.emplace(length, next.y, next.x);
        }
    }

    std::vector<Vec2> waypointsTo(Tile tile) {
        std::vector<Vec2> waypoints{centreOf(tile)};
        while (tile != start_) {
            tile = visitOf(tile).from;
            waypoints.push_back(centreOf(tile));
        }
        return waypoints;
    }

    const Grid& grid_;
    Tile start_;
    Footprint window_;
    std::vector<Visit> visits_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

} // namespace

std::optional<Waterway> findWaterway(const Grid& grid, Tile start, int reach, const LandingCost& costOf) {
    return WaterSearch(grid, start, reach).run(costOf);
}

} // namespace stockade
