#include "server/content/mapgen/landmarks.hpp"
#include "server/content/mapgen/lands.hpp"
#include "server/content/mapgen/noise.hpp"
#include "server/content/mapgen/relief.hpp"
#include "server/content/mapgen/settlements.hpp"
#include "server/content/mapgen/woods.hpp"

namespace stockade::mapgen {
namespace {

/// Pools lie where one noise is high, and creeks wind along the lines where another is zero. Both are bent by two
/// more, which draws them out into bays and spits. A fine noise adds puddles and tussocks.
void flood(Sketch& sketch) {
    const Noise pools(sketch.random, sketch.draw({9, 12}));
    const Noise basins(sketch.random, 36);
    const Noise creeks(sketch.random, 30);
    const Noise bendAcross(sketch.random, 12);
    const Noise bendDown(sketch.random, 12);
    const Noise tussocks(sketch.random, 4);
    const float waterLine = sketch.draw({0.16F, 0.26F});
    sketch.ground.forEachTile([&](Tile tile) {
        const Vec2 point = pointOf(tile);
        const Vec2 bent = point + Vec2{bendAcross.at(point), bendDown.at(point)} * 3;
        const float dryness = ramp(distance(point, sketch.village), 20, 12);
        const float depth = pools.at(bent) + 0.6F * tussocks.at(point) + 0.5F * basins.at(point) +
                            0.45F * ramp(sketch.inland(point), 12, 0);
        const bool creek = dryness < 0.3F && std::abs(creeks.at(bent)) < 0.07F;
        if (creek || depth - 1.5F * dryness > waterLine) sketch.ground[tile] = Terrain::Water;
    });
}

/// Open water within sight of the walls, over which the village's lights show from afar.
void digMere(Sketch& sketch) {
    const Vec2 mere = sketch.village + sketch.drawDirection() * 22;
    digPond(sketch, mere, {6.5F, 8});
}

/// Dry islands, for errands, crags and ruins.
std::vector<Vec2> raiseHolms(Sketch& sketch) {
    std::vector<Vec2> holms;
    for (int tries = 0; tries < sketch.scaled(60) && std::ssize(holms) < sketch.scaled(6) + 2; ++tries) {
        const float away = sketch.draw(holms.size() < 4 ? Interval{27, 33} : Interval{40, sketch.beyond()});
        const Vec2 holm = sketch.village + sketch.drawDirection() * away;
        const auto near = [&](Vec2 other) { return within(holm, other, 26); };
        if (sketch.inland(holm) < 8 || std::ranges::any_of(holms, near)) continue;
        holms.push_back(holm);
        sketch.paint(sketch.blob(holm, {8, 9.5F}), Terrain::Grass);
    }
    return holms;
}

/// Thickets that stand with their feet in the water, and little else.
void plantCarrs(Sketch& sketch) {
    const TileTable<float> fromWater = distancesTo(sketch.ground, Terrain::Water);
    const Noise carrs(sketch.random, 10);
    plantWoods(sketch, [&](Tile tile) {
        return 0.02F + 0.65F * ramp(carrs.at(pointOf(tile)), 0.2F, 0.55F) * ramp(fromWater[tile], 7, 2);
    });
}

} // namespace

void drawMarsh(Sketch& sketch) {
    flood(sketch);
    const std::vector<Vec2> holms = raiseHolms(sketch);
    digMere(sketch);
    raiseRim(sketch, {0, 4});
    smoothGround(sketch);
    siteLairs(sketch);
    for (const Vec2 lair : sketch.lairs) sketch.repaint(sketch.blob(lair, {7, 8}), Terrain::Water, Terrain::Grass);
    clearSites(sketch);
    raiseCrags(sketch, 2, 1);

    RoadBuilder builder(sketch, Crossing::Causeway);
    builder.layRoads();
    buildVillage(sketch);
    keepMeadows(sketch, 3);
    buildLandmarks(sketch, builder, 3, {Landmark::DrownedHall, Landmark::StoneCircle, Landmark::Watchtower});
    for (const Vec2 holm : holms) {
        if (!sketch.isFree(nearestTile(holm)) || sketch.random.chance(0.3F)) continue;
        builder.layTrail(holm);
        buildCairn(sketch, holm);
    }
    plantGroves(sketch, 3, {4.5F, 6.5F});
    muddyBanks(sketch, 2.6F);
    plantCarrs(sketch);
}

} // namespace stockade::mapgen
