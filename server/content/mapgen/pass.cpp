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

/// A round floor for the village, drawn out along one line.
void carveValley(Sketch& sketch) {
    sketch.paint(sketch.blob(sketch.village, {16, 18}), Terrain::Grass);
    const Vec2 reach = sketch.drawDirection() * 15;
    for (const Vec2 end : {sketch.village - reach, sketch.village + reach}) {
        sketch.paint(sketch.blob(end, {9, 13}), Terrain::Grass);
    }
}

/// All bend the same way, so that none runs into the next. Some open out at the bend.
void carvePasses(Sketch& sketch) {
    const float twist = sketch.random.chance(0.5F) ? 1.0F : -1.0F;
    for (const Vec2 lair : sketch.lairs) {
        const Vec2 aside = perpendicular(lair - sketch.village) * twist;
        const Vec2 lower = lerp(sketch.village, lair, 0.35F) + aside * sketch.draw({0, 0.22F});
        const Vec2 upper = lerp(sketch.village, lair, 0.72F) + aside * sketch.draw({0.08F, 0.42F});
        carve(sketch, {sketch.village, lower, upper, lair}, {2.8F, 5.2F}, 5);
        if (sketch.random.chance(0.5F)) {
            sketch.paint(sketch.blob(lerp(upper, lower, 0.2F), {5, 7}), Terrain::Grass);
        }
        sketch.paint(sketch.blob(lair, {8, 11.5F}), Terrain::Grass);
    }
}

/// Broad, straight and kept open, so that errands can be set in it. Gives its head.
Vec2 carveSideValley(Sketch& sketch, Vec2 direction) {
    const Vec2 head = sketch.village + direction * std::min(sketch.draw({29, 36}), 0.42F * sketch.beyond());
    carve(sketch, {sketch.village, head}, {6, 8}, 1);
    sketch.paint(sketch.blob(head, {9, 11}), Terrain::Grass);
    sketch.keep(sketch.blob(lerp(sketch.village, head, 0.92F), {6.5F, 7.5F}));
    return head;
}

/// With the beck that feeds it from the mountains.
void digValleyTarn(Sketch& sketch, Vec2 centre) {
    digPond(sketch, centre, {4, 6});
    const Vec2 source = centre + normalised(centre - sketch.village) * sketch.beyond();
    const Curve beck = meandering(curveAlong({centre, source}), sketch.random, 4, 24);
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

/// A hollow deep in the rock, with a cleft to the nearest open ground. On a large map, each may lead on to the next.
std::optional<Vec2> carveDell(Sketch& sketch) {
    const TileTable<float> depth = distancesTo(sketch.ground, Terrain::Grass);
    Tiles spots;
    depth.forEachTile([&](Tile tile) {
        if (depth[tile] > 15 && depth[tile] < 26 && sketch.inland(pointOf(tile)) > 12) spots.push_back(tile);
    });
    if (spots.empty()) return std::nullopt;
    const Tile dell = spots[sketch.random.below(static_cast<int>(spots.size()))];
    Tile mouth = dell;
    while (depth[mouth] > 0) {
        mouth = mouth + std::ranges::min(neighbourSteps, {}, [&](Tile step) {
                    return depth.contains(mouth + step) ? depth[mouth + step] : unreached;
                });
    }
    carve(sketch, {pointOf(mouth), pointOf(dell)}, {1.6F, 2.6F}, 3);
    sketch.paint(sketch.blob(pointOf(dell), {7.5F, 9}), Terrain::Grass);
    return pointOf(dell);
}

/// A ruin, or a tarn among trees.
void furnish(Sketch& sketch, RoadBuilder& builder, Vec2 hollow) {
    constexpr std::array ruins{Landmark::Watchtower, Landmark::StoneCircle, Landmark::Hall};
    const std::size_t choice = sketch.random.below(ruins.size() + 2);
    if (choice < ruins.size()) {
        sketch.repaint(sketch.disc(hollow, landmarkRoom + 1), Terrain::Rock, Terrain::Grass);
        return buildLandmark(sketch, builder, ruins[choice], hollow);
    }
    builder.layTrail(hollow);
    sketch.paint(sketch.blob(hollow, {3, 4}), Terrain::Water);
}

/// Lakes that nobody can walk to, each with a stream if that can leave the map without crossing a valley.
void digHighTarns(Sketch& sketch) {
    const TileTable<float> depth = distancesTo(sketch.ground, Terrain::Grass);
    const auto deeperThan = [&](float least, Vec2 point) {
        return !depth.contains(nearestTile(point)) || depth[nearestTile(point)] > least;
    };
    std::vector<Vec2> tarns;
    for (int tries = 0; tries < sketch.scaled(60) && std::ssize(tarns) < sketch.side / 32; ++tries) {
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
    carveValley(sketch);
    carvePasses(sketch);
    const std::size_t gaps = sketch.lairs.size();
    const std::size_t first = sketch.random.below(static_cast<int>(gaps));
    const std::size_t second = 1 + sketch.random.below(2);
    const Alp alp = carveAlp(sketch, (first + 3) % gaps);
    carveSideValley(sketch, gapAfter(sketch, (first + second) % gaps));
    const Vec2 tarnward = gapAfter(sketch, first);
    const Vec2 head = carveSideValley(sketch, tarnward);
    std::vector<Vec2> hollows{alp.centre};
    for (int n = 1; n < sketch.scaled(3); ++n) {
        if (const std::optional<Vec2> dell = carveDell(sketch)) hollows.push_back(*dell);
    }
    weatherCliffs(sketch);
    raiseRim(sketch, {2, 4});
    digValleyTarn(sketch, head + tarnward * 10);
    digHighTarns(sketch);
    smoothGround(sketch);
    clearSites(sketch);
    raiseCrags(sketch, 0, 2);

    RoadBuilder builder(sketch, Crossing::Bridge);
    for (const Curve& road : builder.layRoads()) buildOldGate(sketch, road);
    buildVillage(sketch);
    for (const Vec2 end : alp.ends) builder.layTrail(alp.centre, end);
    for (const Vec2 hollow : hollows) {
        if (!within(hollow, sketch.village, 30)) furnish(sketch, builder, hollow);
    }
    plantGroves(sketch, 2, {4.5F, 6.5F});
    plantSlopes(sketch);
}

} // namespace stockade::mapgen
