#include "shared/nav/fields/flow_field.hpp"
#include "shared/nav/map/walk_map.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/made_maps.hpp"

namespace stockade {

void benchFields(Report& report) {
    const Body body{8, Mover::Monster};
    Random random(1);

    constexpr int builds = 20;
    const Grid ground = scatteredMap(512, 0.05F, 1, random);
    FlowField field(body);
    const double building = threadSecondsOf([&] {
        for (int build = 0; build < builds; ++build) {
            field.begin(std::array{Footprint{{random.below(500), random.below(500)}, 3}});
            while (field.building()) field.advance(ground, [](Tile) { return 50.0F; }, 20'000);
        }
    });
    report.add("fields.flow_512x512_ms", building * 1e3 / builds);

    constexpr int walls = 1000;
    Grid grid = scatteredMap(780, 0.05F, 1, random);
    WalkMap map(grid, body);
    const double repairing = threadSecondsOf([&] {
        for (int wall = 0; wall < walls; ++wall) {
            grid.setObstacle(Tile{random.below(780), random.below(780)}, Obstacle::Wall);
            map.refresh(grid);
        }
    });
    report.add("fields.wall_repair_780x780_us", repairing * 1e6 / walls);
}

} // namespace stockade
