#include "tests/shared/nav/reference.hpp"

#include <queue>

namespace stockade {

Tile anyTile(const Grid& grid, Random& random) { return {random.below(grid.width()), random.below(grid.height())}; }

Grid rockyGrid(int width, int height, float share, int blot, Random& random) {
    Grid grid(width, height);
    for (int left = static_cast<int>(share * static_cast<float>(width * height)); left > 0;) {
        const Footprint rock{anyTile(grid, random), 1 + random.below(blot)};
        rock.forEachTile([&](Tile tile) { grid.setTerrain(tile, Terrain::Rock); });
        left -= rock.side * rock.side;
    }
    return grid;
}

std::optional<Vec2> anySpot(const Grid& grid, Body body, Random& random) {
    for (int tries = 0; tries < 200; ++tries) {
        const Tile tile = anyTile(grid, random);
        const Vec2 spot = cornerOf(tile) + Vec2{random.between(0.1F, 31.9F), random.between(0.1F, 31.9F)};
        if (hasRoom(grid, tile, body) && fits(grid, spot, body)) return spot;
    }
    return std::nullopt;
}

bool hasRoom(const Grid& grid, Tile tile, Body body) {
    const int rings = body.radius > 16 ? 1 : 0;
    for (int y = -rings; y <= rings; ++y) {
        for (int x = -rings; x <= rings; ++x) {
            if (grid.blocks(tile + Tile{x, y}, body.mover)) return false;
        }
    }
    return true;
}

std::vector<double> distancesFrom(const Grid& grid, Tile start, Body body, bool diagonals) {
    std::vector<char> room(grid.area());
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x)
            room[grid.indexOf({x, y})] = static_cast<char>(hasRoom(grid, {x, y}, body));
    }
    const auto open = [&](Tile tile) { return grid.contains(tile) && room[grid.indexOf(tile)] != 0; };

    std::vector<double> distances(grid.area(), noRoute);
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    queue.emplace(0, grid.indexOf(start));
    while (!queue.empty()) {
        const auto [far, index] = queue.top();
        queue.pop();
        if (distances[index] != noRoute) continue;
        distances[index] = far;
        const Tile from{index % grid.width(), index / grid.width()};
        for (const Tile step : compass) {
            const Tile to = from + step;
            const bool slanting = step.x != 0 && step.y != 0;
            if (!open(to) || distances[grid.indexOf(to)] != noRoute) continue;
            if (slanting && !(diagonals && open({to.x, from.y}) && open({from.x, to.y}))) continue;
            queue.emplace(far + (slanting ? std::sqrt(2.0) : 1), grid.indexOf(to));
        }
    }
    return distances;
}

} // namespace stockade
