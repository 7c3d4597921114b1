#include "server/content/mapgen/relief.hpp"

#include "server/content/mapgen/noise.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/ids.hpp"

namespace stockade::mapgen {
namespace {

constexpr float cornerRadius = 12;

} // namespace

void raiseRim(Sketch& sketch, Interval depth) {
    const Noise headlands(sketch.random, 26);
    const Noise roughness(sketch.random, 7);
    const float thinning = std::min(static_cast<float>(sketch.side) / 128, 1.5F);
    const Box core = Box{{}, pointOf({sketch.side - 1, sketch.side - 1})}.grown(-cornerRadius);
    sketch.ground.forEachTile([&](Tile tile) {
        const Vec2 point = pointOf(tile);
        if (sketch.inland(point) > 2 * depth.high + cornerRadius) return;
        const float inside =
            core.contains(point) ? sketch.inland(point) : cornerRadius - distance(point, core.nearestTo(point));
        const float jut = thinning * (depth.high - depth.low) * ramp(headlands.at(point), -0.2F, 0.9F);
        if (inside < std::max(depth.low + jut + 1.5F * roughness.at(point), 1.0F)) sketch.ground[tile] = Terrain::Rock;
    });
}

void weatherCliffs(Sketch& sketch) {
    const TileTable<float> depth = distancesTo(sketch.ground, Terrain::Grass);
    const Noise gullies(sketch.random, 7);
    depth.forEachTile([&](Tile tile) {
        if (sketch.ground[tile] != Terrain::Rock || depth[tile] > 4 || sketch.inland(pointOf(tile)) < 1) return;
        if (depth[tile] < 4 * gullies.at(pointOf(tile))) sketch.ground[tile] = Terrain::Grass;
    });
}

void raiseCrags(Sketch& sketch, int nearCount, int farCount) {
    for (int n = 0; n < nearCount + sketch.scaled(farCount); ++n) {
        const auto spot = sketch.findSpot(n < nearCount ? Interval{22, 27} : Interval{32, sketch.beyond()}, 3.5F);
        if (!spot) continue;
        sketch.repaint(sketch.blob(*spot, {1.8F, 3}), Terrain::Grass, Terrain::Rock);
        const Vec2 outlier = *spot + sketch.drawDirection() * 4.5F;
        sketch.repaint(sketch.blob(outlier, {0.6F, 1.6F}), Terrain::Grass, Terrain::Rock);
    }
}

void digPond(Sketch& sketch, Vec2 centre, Interval radius) {
    const float size = sketch.draw(radius);
    sketch.paint(sketch.blob(centre, {size, size}), Terrain::Water);
    const Vec2 bay = centre + sketch.drawDirection() * (0.8F * size);
    sketch.paint(sketch.blob(bay, {0.5F * size, 0.7F * size}), Terrain::Water);
    if (size < 5.5F) return;
    const Terrain islet = sketch.random.chance(0.6F) ? Terrain::Grass : Terrain::Rock;
    sketch.paint(sketch.blob(lerp(centre, bay, 0.3F), {1.4F, 2.1F}), islet);
}

void digPonds(Sketch& sketch, int count, Interval radius) {
    for (int n = 0; n < sketch.scaled(count); ++n) {
        const auto spot = sketch.findSpot({22 + radius.high, sketch.beyond()}, radius.high + 3);
        if (spot) digPond(sketch, *spot, radius);
    }
}

Curve outflowFrom(Sketch& sketch, Vec2 source) {
    const float outward = angleOf(source - sketch.village);
    const float turn = sketch.draw({-70, 70});
    const Vec2 bend = source + directionOf(outward + turn) * 24;
    const Vec2 mouth = bend + directionOf(outward + turn / 3) * sketch.beyond();
    return meandering(curveAlong({source, bend, mouth}), sketch.random, 4, 26);
}

void muddyBanks(Sketch& sketch, float width) {
    const TileTable<float> fromWater = distancesTo(sketch.ground, Terrain::Water);
    const Noise patches(sketch.random, 9);
    sketch.ground.forEachTile([&](Tile tile) {
        if (!sketch.isFree(tile) || fromWater[tile] > width) return;
        if (fromWater[tile] <= width * ramp(patches.at(pointOf(tile)), 0, 0.6F)) sketch.ground[tile] = Terrain::Dirt;
    });
}

void smoothGround(Sketch& sketch) {
    const TileTable<Terrain> before = sketch.ground;
    before.forEachTile([&](Tile tile) {
        std::array<int, 5> neighbours{};
        for (const Tile step : neighbourSteps) {
            const Terrain terrain = before[before.contains(tile + step) ? tile + step : tile];
            if (++neighbours[rowOf(terrain)] == 6) sketch.ground[tile] = terrain;
        }
    });
}

} // namespace stockade::mapgen
