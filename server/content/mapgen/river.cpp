#include "server/content/mapgen/landmarks.hpp"
#include "server/content/mapgen/lands.hpp"
#include "server/content/mapgen/noise.hpp"
#include "server/content/mapgen/relief.hpp"
#include "server/content/mapgen/settlements.hpp"
#include "server/content/mapgen/woods.hpp"

#include <utility>

namespace stockade::mapgen {
namespace {

constexpr Interval broad{3, 4.2F};
constexpr Interval branch{2.4F, 3.2F};
constexpr Interval stream{1.2F, 1.8F};

/// Draws rivers from guides that are given as tiles downstream of the village, and tiles to one side of it.
class RiverValley {
public:
    explicit RiverValley(Sketch& sketch)
        : sketch_(sketch), downstream_(sketch.drawDirection()),
          aside_(perpendicular(downstream_) * (sketch.random.chance(0.5F) ? 1.0F : -1.0F)) {}

    /// The village lies in a bend, with water on three sides.
    void drawLoop() {
        const Vec2 entry{-34, sketch_.draw({-24, -8})};
        const Vec2 exit{34, sketch_.draw({-24, -4})};
        flow({entry, {-22, -6}, {-18, 13}, {0, 19}, {18, 14}, {23, -2}, exit}, broad, 1);
        flowOut(entry, {-1, -0.3F}, broad);
        flowOut(exit, {1, -0.3F}, broad);
        flowOut({8, 17}, {0.2F, 1}, stream);
        raiseHills({-0.5F, 0.85F});
    }

    /// The river parts above the village, and joins again below it.
    void drawIsland() {
        const Vec2 head{sketch_.draw({-42, -32}), sketch_.draw({-8, 8})};
        const Vec2 tail{sketch_.draw({28, 40}), sketch_.draw({-8, 8})};
        flow({head, {-22, 15}, {0, 18}, {18, 15}, tail}, broad, 1.5F);
        flow({head, {-26, -20}, {-2, sketch_.draw({-30, -20})}, {20, -18}, tail}, branch, 2.5F);
        flowOut(head, {-1, 0}, broad);
        flowOut(tail, {1, 0}, broad);
        raiseHills({-0.7F, -0.7F});
    }

    /// Two rivers come down on either side of the hills, and meet below the village.
    void drawFork() {
        const Vec2 meeting{sketch_.draw({23, 30}), sketch_.draw({-6, 6})};
        const Vec2 left{-22, sketch_.draw({20, 26})};
        const Vec2 right{-20, sketch_.draw({-34, -24})};
        raiseHills({-1, 0});
        flow({left, {-4, 16}, {14, 16}, meeting}, broad, 1.5F);
        flow({right, {0, -21}, {16, -16}, meeting}, branch, 2);
        flowOut(left, {-1, 0.5F}, broad);
        flowOut(right, {-1, -0.7F}, branch);
        flowOut(meeting, {1, 0}, {3.8F, 5});
    }

    /// The village stands on the shore of a lake, through which the river runs.
    void drawLake() {
        const Vec2 lake{sketch_.draw({-4, 4}), 25};
        flow({{-26, 20}, {-12, 16}, {4, 16}, {24, 24}}, broad, 1.5F);
        flowOut({-26, 20}, {-1, -0.1F}, broad);
        flowOut({24, 24}, {1, 0.2F}, broad);
        digPond(sketch_, at(lake), {9, 11});
        const Vec2 spring{sketch_.draw({-10, 20}), -34};
        flow({spring, {30, -22}, {26, 0}, {24, 24}}, stream, 4);
        digPond(sketch_, at(spring), {3, 4.5F});
        raiseHills({-0.5F, -0.85F});
    }

private:
    [[nodiscard]] Vec2 at(Vec2 guide) const { return sketch_.village + downstream_ * guide.x + aside_ * guide.y; }

    void flow(std::vector<Vec2> guides, Interval halfWidth, float sway) {
        for (Vec2& guide : guides) guide = at(guide);
        const Curve course = meandering(curveAlong(std::move(guides)), sketch_.random, sway, 18 + 9 * halfWidth.high);
        sketch_.paint(sketch_.band(course, halfWidth), Terrain::Water);
    }

    /// From a place to beyond the map's edge.
    void flowOut(Vec2 from, Vec2 heading, Interval halfWidth) {
        const Vec2 end = from + (heading + perpendicular(heading) * sketch_.draw({-0.4F, 0.4F})) * sketch_.beyond();
        flow({from, from + heading * 16, end}, halfWidth, 2 + 1.4F * halfWidth.high);
    }

    /// A spur of the rim, which stays well short of the village.
    void raiseHills(Vec2 heading) {
        const float size = 0.11F * static_cast<float>(sketch_.side);
        for (const float away : {0.48F, 0.6F, 0.72F, 0.88F}) {
            const Vec2 summit = at(heading * (away * sketch_.beyond())) + sketch_.drawDirection() * (size / 2);
            sketch_.repaint(sketch_.blob(summit, {size * (2 * away - 0.4F), size * 2 * away}), Terrain::Grass,
                            Terrain::Rock);
        }
    }

    Sketch& sketch_;
    Vec2 downstream_;
    Vec2 aside_;
};

/// Stands of trees along the banks and under the cliffs, and copses and lone ones in the meadows.
void plantMeadows(Sketch& sketch) {
    const TileTable<float> fromWater = distancesTo(sketch.ground, Terrain::Water);
    const TileTable<float> fromRock = distancesTo(sketch.ground, Terrain::Rock);
    const Noise stands(sketch.random, 12);
    plantWoods(sketch, [&](Tile tile) {
        const float shelter = std::max(ramp(fromWater[tile], 5, 1.5F), ramp(fromRock[tile], 6, 1));
        const float stand = stands.at(pointOf(tile));
        return 0.012F + shelter * (0.03F + 0.5F * ramp(stand, 0.05F, 0.5F)) + 0.3F * ramp(stand, 0.45F, 0.8F);
    });
}

} // namespace

void drawRiver(Sketch& sketch) {
    raiseRim(sketch, {1, 7});
    RiverValley valley(sketch);
    constexpr std::array courses{&RiverValley::drawLoop, &RiverValley::drawIsland, &RiverValley::drawFork,
                                 &RiverValley::drawLake};
    (valley.*courses[sketch.random.below(static_cast<int>(courses.size()))])();
    weatherCliffs(sketch);
    digPonds(sketch, 2, {3, 6.5F});
    smoothGround(sketch);
    siteLairs(sketch);
    clearSites(sketch);
    raiseCrags(sketch, 3, 3);

    RoadBuilder builder(sketch, Crossing::Bridge);
    builder.layRoads();
    buildVillage(sketch);
    buildLandmarks(sketch, builder, 3, {Landmark::Fields, Landmark::Hall, Landmark::StoneCircle, Landmark::Watchtower});
    muddyBanks(sketch, 1.6F);
    keepMeadows(sketch, 2);
    plantGroves(sketch, 6, {5, 9});
    plantMeadows(sketch);
}

} // namespace stockade::mapgen
