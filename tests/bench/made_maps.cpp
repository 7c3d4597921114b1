#include "tests/bench/made_maps.hpp"

#include "shared/nav/map/compass.hpp"

namespace stockade {

Grid scatteredMap(int side, float share, int largest, Random& random) {
    Grid grid(side, side);
    for (int left = static_cast<int>(share * static_cast<float>(grid.area())); left > 0;) {
        Footprint{{random.below(side), random.below(side)}, 1 + random.below(largest)}.forEachTile([&](Tile tile) {
            left -= grid.terrain(tile) == Terrain::Rock ? 0 : 1;
            grid.setTerrain(tile, Terrain::Rock);
        });
    }
    return grid;
}

Grid roomsMap(int side, int room, int door, float spareDoors, Random& random) {
    const int pitch = room + 1;
    const Footprint rooms{{0, 0}, side / pitch};
    Grid grid(side, side);
    Footprint{{0, 0}, side}.forEachTile([&](Tile tile) {
        const bool inside = rooms.contains({tile.x / pitch, tile.y / pitch});
        if (!inside || tile.x % pitch == 0 || tile.y % pitch == 0) grid.setTerrain(tile, Terrain::Rock);
    });
    const auto openDoor = [&](Tile one, Tile other) {
        const Tile corner = times({std::max(one.x, other.x), std::max(one.y, other.y)}, pitch);
        const Tile along = one.x == other.x ? Tile{1, 0} : Tile{0, 1};
        const int first = 1 + random.below(room - door + 1);
        for (int at = first; at < first + door; ++at) grid.setTerrain(corner + times(along, at), Terrain::Grass);
    };

    // A depth-first walk makes the maze.
    std::vector<bool> visited(static_cast<std::size_t>(rooms.side * rooms.side));
    std::vector<Tile> trail{{0, 0}};
    while (!trail.empty()) {
        const Tile here = trail.back();
        visited[here.y * rooms.side + here.x] = true;
        const int turn = random.below(4);
        for (int tried = 0; tried < 4 && trail.back() == here; ++tried) {
            const Tile next = here + straightSteps[(turn + tried) % 4];
            if (!rooms.contains(next) || visited[next.y * rooms.side + next.x]) continue;
            openDoor(here, next);
            trail.push_back(next);
        }
        if (trail.back() == here) trail.pop_back();
    }
    rooms.forEachTile([&](Tile here) {
        for (const Tile next : {here + Tile{1, 0}, here + Tile{0, 1}}) {
            if (rooms.contains(next) && random.chance(spareDoors)) openDoor(here, next);
        }
    });
    return grid;
}

} // namespace stockade
