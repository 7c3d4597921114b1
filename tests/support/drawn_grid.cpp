#include "tests/support/drawn_grid.hpp"

#include <stdexcept>

namespace stockade {

Grid drawnGrid(const Drawing& rows) {
    Grid grid(static_cast<int>(rows.at(0).size()), static_cast<int>(rows.size()));
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            switch (rows[y].at(x)) {
            case '#': grid.setTerrain({x, y}, Terrain::Rock); break;
            case '~': grid.setTerrain({x, y}, Terrain::Water); break;
            case 'T': grid.setObstacle(Tile{x, y}, Obstacle::Tree); break;
            case 'W': grid.setObstacle(Tile{x, y}, Obstacle::Wall); break;
            case 'G': grid.setObstacle(Tile{x, y}, Obstacle::Gate); break;
            case 'H': grid.setObstacle(Tile{x, y}, Obstacle::Building); break;
            default: break;
            }
        }
    }
    return grid;
}

Tile tileMarked(const Drawing& rows, char letter) {
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const std::size_t x = rows[y].find(letter);
        if (x != std::string::npos) return {static_cast<int>(x), static_cast<int>(y)};
    }
    throw std::invalid_argument(std::string("nothing is marked ") + letter);
}

} // namespace stockade
