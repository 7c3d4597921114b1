#include "server/content/mapgen/landmarks.hpp"
#include "server/content/mapgen/lands.hpp"
#include "server/content/mapgen/noise.hpp"
#include "server/content/mapgen/relief.hpp"
#include "server/content/mapgen/settlements.hpp"
#include "server/content/mapgen/woods.hpp"

#include <utility>

namespace stockade::mapgen {
namespace {

/// A high meadow, and the two lairs' passes that its goat track joins.
struct Alp {
    Vec2 centre;
    std::array<Vec2, 2> ends;
};

void carve(Sketch& sketch, std::vector<Vec2> guides, Interval halfWidth, float sway) {
    const Curve floor = meandering(curveAlong(std::move(guides)), sketch.random, sway, 34);
    sketch.paint(sketch.band(floor, halfWidth), Terrain::Grass);
}

/// The direction from the village that lies between a lair and the next.
Vec2 gapAfter(const Sketch& sketch, std::size_t lair) {
    return normalised(normalised(sketch.lairs[lair] - sketch.village) +
                      normalised(sketch.lairs[(lair + 1) % sketch.lairs.size()] - sketch.village));
}

/// All bend the same way, so that none runs into the next.
void carvePasses(Sketch& sketch) {
    const float twist = sketch.random.chance(0.5F) ? 1.0F : -1.0F;
    for (const Vec2 lair : sketch.lairs) {
        const Vec2 aside = perpendicular(lair - sketch.village) * twist;
        const Vec2 lower = lerp(sketch.village, lair, 0.4F) + aside * sketch.draw({-0.08F, 0.1F});
        const Vec2 upper = lerp(sketch.village, lair, 0.72F) + aside * sketch.draw({-0.1F, 0.3F});
        carve(sketch, {sketch.village, lower, upper, lair}, {2.8F, 4.6F}, 3.5F);
        sketch.paint(sketch.blob(lair, {8, 10.5F}), Terrain::Grass);
    }
}

/// Broad and straight, so that errands can be set in it. Its head may have a tarn.
void carveSideValley(Sketch& sketch, Vec2 direction, bool tarn) {
    const Vec2 head = sketch.village + direction * std::min(sketch.draw({29, 36}), 0.42F * sketch.beyond());
    carve(sketch, {sketch.village, head}, {6, 8.5F}, 1);
    sketch.paint(sketch.blob(head, {9, 11}), Terrain::Grass);
    if (!tarn) return;
    const Vec2 water = head + direction * 8;
    digPond(sketch, water, {4, 6});
    const Curve beck = meandering(curveAlong({water, water + direction * sketch.beyond()}), sketch.random, 4, 24);
    sketch.paint(sketch.band(beck, {1.1F, 1.5F}), Terrain::Water);
}

Alp carveAlp(Sketch& sketch, std::size_t lair) {
    const Vec2 direction = gapAfter(sketch, lair);
    float away = 0.8F * lairDistance(sketch.side);
    while (sketch.inland(sketch.village + direction * away) < 13) away -= 1;
    const Alp alp{sketch.village + direction * away,
                  {sketch.lairs[lair], sketch.lairs[(lair + 1) % sketch.lairs.size()]}};
    sketch.paint(sketch.blob(alp.centre, {8, 9.5F}), Terrain::Grass);
    for (const Vec2 end : alp.ends) carve(sketch, {alp.centre, end}, {1.3F, 2}, 4);
    return alp;
}

/// Eats into the cliffs here and there, so that no valley has smooth sides.
void weatherCliffs(Sketch& sketch) {
    const TileTable<float> depth = distancesTo(sketch.ground, Terrain::Grass);
    const Noise gullies(sketch.random, 7);
    depth.forEachTile([&](Tile tile) {
        if (sketch.ground[tile] != Terrain::Rock || depth[tile] > 4) return;
        if (depth[tile] < 4 * gullies.at(pointOf(tile))) sketch.ground[tile] = Terrain::Grass;
    });
}

/// Lakes that nobody can walk to, each with a stream if that can leave the map without crossing a valley.
void digHighTarns(Sketch& sketch) {
    const TileTable<float> depth = distancesTo(sketch.ground, Terrain::Grass);
    const auto deeperThan = [&](float least, Vec2 point) {
        return !depth.contains(nearestTile(point)) || depth[nearestTile(point)] > least;
    };
    std::vector<Vec2> tarns;
    for (int tries = 0; tries < sketch.scaled(60) && std::ssize(tarns) < sketch.scaled(4); ++tries) {
        const Vec2 spot = pointOf({sketch.random.below(sketch.side), sketch.random.below(sketch.side)});
        const auto near = [&](Vec2 other) { return within(spot, other, 28); };
        if (sketch.inland(spot) < 8 || !deeperThan(10, spot) || std::ranges::any_of(tarns, near)) continue;
        tarns.push_back(spot);
        digPond(sketch, spot, {3, 5});
        const Curve course = outflowFrom(sketch, spot);
        if (std::ranges::all_of(course, [&](Vec2 point) { return deeperThan(4, point); })) {
            sketch.paint(sketch.band(course, {1, 1.3F}), Terrain::Water);
        }
    }
}

/// Stands of trees under the cliffs and about the tarns.
void plantSlopes(Sketch& sketch) {
    const TileTable<float> fromRock = distancesTo(sketch.ground, Terrain::Rock);
    const TileTable<float> fromWater = distancesTo(sketch.ground, Terrain::Water);
    const Noise stands(sketch.random, 11);
    plantWoods(sketch, [&](Tile tile) {
        const float stand = ramp(stands.at(pointOf(tile)), -0.05F, 0.35F);
        return 0.015F + 0.7F * std::max(stand * ramp(fromRock[tile], 5, 1), 0.7F * ramp(fromWater[tile], 4, 1));
    });
}

} // namespace

void drawPass(Sketch& sketch) {
    sketch.ground = TileTable(sketch.side, Terrain::Rock);
    siteLairs(sketch);
    sketch.paint(sketch.blob(sketch.village, {17, 20}), Terrain::Grass);
    carvePasses(sketch);
    const std::size_t gaps = sketch.lairs.size();
    const std::size_t first = sketch.random.below(static_cast<int>(gaps));
    const std::size_t second = 1 + sketch.random.below(2);
    const Alp alp = carveAlp(sketch, (first + 3) % gaps);
    carveSideValley(sketch, gapAfter(sketch, (first + second) % gaps), false);
    weatherCliffs(sketch);
    raiseRim(sketch, {2, 4});
    carveSideValley(sketch, gapAfter(sketch, first), true);
    digHighTarns(sketch);
    smoothGround(sketch);
    clearSites(sketch);

    RoadBuilder builder(sketch, Crossing::Bridge);
    for (const Curve& road : builder.layRoads()) buildOldGate(sketch, road);
    buildVillage(sketch);
    buildLandmarks(sketch, builder, 2, {Landmark::Watchtower, Landmark::StoneCircle, Landmark::Hall});
    for (const Vec2 end : alp.ends) builder.layTrail(alp.centre, end);
    keepMeadows(sketch, 1);
    plantGroves(sketch, 2, {4.5F, 6.5F});
    plantSlopes(sketch);
}

} // namespace stockade::mapgen
