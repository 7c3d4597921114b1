#include "server/content/mapgen/landmarks.hpp"
#include "server/content/mapgen/lands.hpp"
#include "server/content/mapgen/noise.hpp"
#include "server/content/mapgen/relief.hpp"
#include "server/content/mapgen/settlements.hpp"
#include "server/content/mapgen/woods.hpp"

namespace stockade::mapgen {
namespace {

void digBrooks(Sketch& sketch) {
    const int brooks = std::max(sketch.side / 85, 1) + sketch.random.below(2);
    for (int n = 0; n < brooks; ++n) {
        const std::optional<Vec2> spring = sketch.findSpot({25, 0.4F * sketch.beyond()}, 7);
        if (!spring) continue;
        digPond(sketch, *spring, {3.5F, 6.5F});
        const Curve course = outflowFrom(sketch, *spring);
        sketch.paint(sketch.band(course, {1.1F, 1.7F}), Terrain::Water);
    }
}

/// A glade between each road and the next, with a trail to one of them or to both.
void openGlades(Sketch& sketch, RoadBuilder& builder, const std::vector<Curve>& roads) {
    for (std::size_t n = 0; n < roads.size(); ++n) {
        const Curve& left = roads[n];
        const Curve& right = roads[(n + 1) % roads.size()];
        const Vec2 between = normalised(lerp(left.front(), right.front(), 0.5F) - sketch.village);
        const Vec2 glade = sketch.village + between * (lairDistance(sketch.side) * sketch.draw({0.48F, 0.6F}));
        if (!std::ranges::all_of(sketch.disc(glade, 3), [&](Tile tile) { return sketch.isFree(tile); })) continue;
        sketch.keep(sketch.blob(glade, {6, 8}));
        builder.layTrail(glade, left[left.size() * 2 / 5]);
        if (sketch.random.chance(0.6F)) {
            builder.layTrail(glade, right[right.size() * 2 / 5]);
        } else {
            buildCairn(sketch, glade);
        }
    }
}

/// Thickets and open woodland by turns. Trees crowd round whatever has been kept open, which gives it a shape.
void plantForest(Sketch& sketch) {
    const TileTable<float> fromOpen = distancesTo(sketch.cover, Cover::Kept);
    const Noise thickets(sketch.random, 15);
    plantWoods(sketch, [&](Tile tile) {
        const Vec2 point = pointOf(tile);
        const float lie =
            thickets.at(point) + 0.4F * ramp(fromOpen[tile], 7, 2) + 0.3F * ramp(sketch.inland(point), 14, 4);
        const float thinned = 0.35F + 0.65F * ramp(distance(point, sketch.village), 12, 22);
        return (0.04F + 0.8F * ramp(lie, 0.05F, 0.3F)) * thinned * (fromOpen[tile] < 1.2F ? 0.6F : 1);
    });
}

} // namespace

void drawForest(Sketch& sketch) {
    raiseRim(sketch, {1, 9});
    digBrooks(sketch);
    digPonds(sketch, 2, {2.5F, 4.5F});
    smoothGround(sketch);
    siteLairs(sketch);
    clearSites(sketch);
    raiseCrags(sketch, 3, 4);

    RoadBuilder builder(sketch, Crossing::Bridge);
    const std::vector<Curve> roads = builder.layRoads();
    openGlades(sketch, builder, roads);
    buildVillage(sketch);
    buildLandmarks(sketch, builder, 3,
                   {Landmark::TreeRing, Landmark::Hall, Landmark::StoneCircle, Landmark::Watchtower});
    keepMeadows(sketch, 2);
    plantForest(sketch);
}

} // namespace stockade::mapgen
