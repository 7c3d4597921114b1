#include "client/profile/progress/map_overview.hpp"

#include <algorithm>

namespace stockade {
namespace {

char letterAt(const Grid& grid, Tile tile) {
    switch (grid.obstacle(tile)) {
    case Obstacle::Tree: return Chart::tree;
    case Obstacle::Building: return Chart::building;
    case Obstacle::Wall: return Chart::wall;
    case Obstacle::Gate: return Chart::gate;
    case Obstacle::None: break;
    }
    switch (grid.terrain(tile)) {
    case Terrain::Dirt: return Chart::dirt;
    case Terrain::Floor: return Chart::floor;
    case Terrain::Water: return Chart::water;
    case Terrain::Rock: return Chart::rock;
    case Terrain::Grass: break;
    }
    return Chart::grass;
}

} // namespace

char Chart::at(int x, int y) const { return rows[std::clamp(y, 0, height() - 1)][std::clamp(x, 0, width() - 1)]; }

Chart chartOf(const Grid& grid) {
    const int step = (std::max({grid.width(), grid.height(), 1}) + Chart::mostCells - 1) / Chart::mostCells;
    Chart chart;
    for (int y = 0; y < grid.height(); y += step) {
        std::string& row = chart.rows.emplace_back();
        for (int x = 0; x < grid.width(); x += step) row += letterAt(grid, {x, y});
    }
    return chart;
}

} // namespace stockade
