#include "tests/bench/horde_scenes.hpp"

#include "server/content/rules_file.hpp"
#include "shared/math/angle.hpp"
#include "shared/nav/map/walk_map.hpp"
#include "tests/bench/made_maps.hpp"

namespace stockade {
namespace {

constexpr int outerRing = 12; ///< Tiles from the town centre.
constexpr float unbreakable = 1e6F;

Level openGround(int creatures) {
    Random random(1);
    const int side = static_cast<int>(std::lround(246 * std::sqrt(creatures / 10'000.0)));
    return {.name = "open ground", .ground = scatteredMap(side, 0.05F, 1, random)};
}

Tile middleOf(const Grid& grid) { return {grid.width() / 2, grid.height() / 2}; }

} // namespace

MatchSetup mixedHorde(int creatures) {
    Level level = openGround(creatures);
    const WalkMap map(level.ground, {});
    const Vec2 size = level.ground.bounds().max;
    for (const Vec2 share : {Vec2{0.25F, 0.25F}, Vec2{0.75F, 0.25F}, Vec2{0.25F, 0.75F}, Vec2{0.75F, 0.75F}}) {
        level.objects.push_back({"player_spawn", *map.nearestFree({size.x * share.x, size.y * share.y}, size.x)});
    }
    MatchSetup setup{.level = std::make_shared<Level>(std::move(level)), .rulebook = loadRules(), .computerPlayers = 4};
    setup.spawns.push_back({"swarmling", creatures * 7 / 10});
    for (const char* kind : {"stalker", "spitter", "wisp", "scout", "ranger", "brute"}) {
        setup.spawns.push_back({kind, creatures / 20});
    }
    return setup;
}

MatchSetup siege(int swarmlings) {
    Level level = openGround(swarmlings);
    const Tile middle = middleOf(level.ground);
    level.objects.push_back({.kind = "town_centre", .position = centreOf(middle), .health = unbreakable});
    squareRound(middle, outerRing).forEachTile([&](Tile tile) {
        level.ground.setTerrain(tile, Terrain::Grass);
        if (std::max(std::abs(tile.x - middle.x), std::abs(tile.y - middle.y)) < outerRing - 1) return;
        level.objects.push_back({.kind = "wall", .position = centreOf(tile), .health = unbreakable});
    });
    Random random(2);
    const float furthest = level.ground.bounds().max.x / 4;
    for (int placed = 0; placed < swarmlings;) {
        const Vec2 spot =
            centreOf(middle) + directionOf(random.between(0, 360)) * furthest * std::sqrt(random.fraction());
        if (squareRound(middle, outerRing + 1).contains(tileAt(spot)) || !fits(level.ground, spot, {})) continue;
        level.objects.push_back({"swarmling", spot});
        ++placed;
    }
    return {.level = std::make_shared<Level>(std::move(level)), .rulebook = loadRules()};
}

Tile siegeFront(const Grid& grid) { return middleOf(grid) - Tile{0, outerRing}; }

} // namespace stockade
