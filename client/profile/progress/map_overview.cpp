#include "client/profile/progress/map_overview.hpp"

#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>

namespace stockade {
namespace {

char letterAt(const Grid& grid, Tile tile) {
    switch (grid.obstacle(tile)) {
    case Obstacle::Tree: return MapOverview::tree;
    case Obstacle::Building: return MapOverview::building;
    case Obstacle::Wall: return MapOverview::wall;
    case Obstacle::Gate: return MapOverview::gate;
    case Obstacle::Fixture:
    case Obstacle::None: break;
    }
    switch (grid.terrain(tile)) {
    case Terrain::Dirt: return MapOverview::dirt;
    case Terrain::Floor: return MapOverview::floor;
    case Terrain::Water: return MapOverview::water;
    case Terrain::Rock: return MapOverview::rock;
    case Terrain::Grass: break;
    }
    return MapOverview::grass;
}

} // namespace

char MapOverview::at(int x, int y) const {
    STOCKADE_HOT_ASSERT(width() > 0);
    return rows[std::clamp(y, 0, height() - 1)][std::clamp(x, 0, width() - 1)];
}

MapOverview overviewOf(const Grid& grid) {
    const int step = (std::max({grid.width(), grid.height(), 1}) + MapOverview::maxCells - 1) / MapOverview::maxCells;
    MapOverview overview;
    for (int y = 0; y < grid.height(); y += step) {
        std::string& row = overview.rows.emplace_back();
        for (int x = 0; x < grid.width(); x += step) row += letterAt(grid, {x, y});
    }
    return overview;
}

} // namespace stockade
