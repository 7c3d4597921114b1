#include "server/content/mapgen/woods.hpp"

#include "server/content/mapgen/noise.hpp"

namespace stockade::mapgen {
namespace {

constexpr int nearGroves = 2;

void plant(Sketch& sketch, Tile tile, float chance) {
    if (sketch.isFree(tile) && sketch.random.chance(chance)) sketch.cover[tile] = Cover::Tree;
}

} // namespace

void plantWoods(Sketch& sketch, const std::function<float(Tile)>& density) {
    sketch.ground.forEachTile([&](Tile tile) {
        if (sketch.isFree(tile)) plant(sketch, tile, density(tile));
    });
}

void plantGrove(Sketch& sketch, Vec2 centre, Interval radius) {
    const float size = sketch.draw(radius);
    for (const Tile tile : sketch.blob(centre, {size, size})) {
        plant(sketch, tile, 0.2F + 0.45F * ramp(distance(pointOf(tile), centre), 1.15F * size, 0.4F * size));
    }
}

void plantGroves(Sketch& sketch, int count, Interval radius) {
    for (int n = 0; n < nearGroves + sketch.scaled(count); ++n) {
        const auto spot = n < nearGroves ? sketch.findSpot({17, 27}, 3.5F) : sketch.findSpot({30, sketch.beyond()}, 5);
        if (spot) plantGrove(sketch, *spot, radius);
    }
}

void plantOrchard(Sketch& sketch) {
    const std::optional<Vec2> spot = sketch.findSpot({14, 18}, 4);
    if (!spot) return;
    const Tile middle = nearestTile(*spot);
    sketch.keep(sketch.disc(*spot, 4));
    for (const int y : {-2, 0, 2}) {
        for (const int x : {-3, -1, 1, 3}) sketch.cover[middle + Tile{x, y}] = Cover::Tree;
    }
}

void keepMeadows(Sketch& sketch, int count) {
    for (int n = 0; n < count; ++n) {
        const std::optional<Vec2> spot = sketch.findSpot({26, 36}, 4);
        if (!spot) continue;
        Tiles meadow = sketch.blob(*spot, {5.5F, 7});
        std::erase_if(meadow, [&](Tile tile) { return !sketch.isFree(tile); });
        sketch.keep(meadow);
    }
}

} // namespace stockade::mapgen
