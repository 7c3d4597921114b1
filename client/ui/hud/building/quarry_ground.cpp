#include "client/ui/hud/building/quarry_ground.hpp"

#include "shared/world/fort.hpp"
#include "shared/world/players/placement.hpp"

#include <algorithm>

namespace stockade::ui {

bool isFreeGround(const Grid& grid, Footprint footprint) {
    bool free = true;
    footprint.forEachTile(
        [&](Tile tile) { free = free && !grid.blocks(tile, Mover::Friend) && grid.obstacle(tile) == Obstacle::None; });
    return free;
}

void QuarryGround::update(const Scene& scene, KindId kind, Tile player) {
    const std::pair wanted{kind, scene.grid.revision()};
    if (surveyedFor_ == wanted && within(centreOf(player), centreOf(middle_), surveyed * tileSize / 4)) return;
    surveyedFor_ = wanted;
    middle_ = player;
    tiles_.clear();
    const Kind& quarry = scene.rules[kind];
    const std::optional<Footprint> centre = findTownCentre(scene);
    Footprint{player - Tile{surveyed, surveyed}, 2 * surveyed}.forEachTile([&](Tile corner) {
        const Footprint footprint{corner, quarry.side};
        if (!scene.grid.contains(corner) ||
            (centre && distance(centre->centre(), footprint.centre()) < quarry.remoteness))
            return;
        if (!isFreeGround(scene.grid, footprint) || !bordersRock(scene.grid, footprint)) return;
        footprint.forEachTile([this](Tile tile) { tiles_.push_back(tile); });
    });
    std::ranges::sort(tiles_, {}, [&](Tile tile) { return scene.grid.indexOf(tile); });
    tiles_.erase(std::ranges::unique(tiles_).begin(), tiles_.end());
}

} // namespace stockade::ui
