#include "server/content/mapgen/landmarks.hpp"

#include "server/content/mapgen/noise.hpp"
#include "shared/math/angle.hpp"

namespace stockade::mapgen {
namespace {

constexpr int maxGateWidth = 9;

void buildStoneCircle(Sketch& sketch, Vec2 centre) {
    sketch.paint(sketch.disc(centre, 2.4F), Terrain::Dirt);
    sketch.paint(sketch.disc(centre, 1.5F), Terrain::Floor);
    const int stones = 8 + sketch.random.below(2);
    const float first = sketch.draw({0, 360});
    for (int n = 0; n < stones; ++n) {
        const int degrees = 360 * n / stones;
        const Vec2 stone = centre + directionOf(first + static_cast<float>(degrees)) * 4.8F;
        sketch.ground[nearestTile(stone)] = Terrain::Rock;
    }
}

void buildWatchtower(Sketch& sketch, Vec2 centre) {
    const Vec2 door = sketch.drawDirection();
    sketch.paint(sketch.blob(centre + door * 3, {2, 2.6F}), Terrain::Dirt);
    for (const Tile tile : sketch.disc(centre, 4.5F)) {
        const Vec2 offset = pointOf(tile) - centre;
        const float facing = dot(normalised(offset), door);
        const bool wall = length(offset) > 3.3F && facing < 0.75F && facing > -0.93F;
        sketch.ground[tile] = wall ? Terrain::Rock : Terrain::Floor;
    }
}

/// `decay` is what has taken the place of the floor where it has gone.
void buildHall(Sketch& sketch, Vec2 centre, Terrain decay) {
    const Tile middle = nearestTile(centre);
    // The doors are in the short sides, one of which faces the trail.
    const bool wide = std::ranges::any_of(sketch.disc(centre, 6), [&](Tile tile) {
        return sketch.ground[tile] == Terrain::Dirt && std::abs(tile.x - middle.x) >= 5;
    });
    const Tile half = wide ? Tile{5, 4} : Tile{4, 5};
    const Noise wear(sketch.random, 4);
    for (const Tile tile : sketch.rectangle(middle - half, middle + half)) {
        const int along = std::abs(wide ? tile.x - middle.x : tile.y - middle.y);
        const int across = std::abs(wide ? tile.y - middle.y : tile.x - middle.x);
        const float worn = wear.at(pointOf(tile));
        const bool wall = (along == 5 || across == 4) && across > 1 && worn < 0.25F;
        const bool pillar = across == 2 && (along == 0 || along == 3);
        const Terrain floor = worn > 0.3F && across > 1 ? decay : Terrain::Floor;
        sketch.ground[tile] = wall || pillar ? Terrain::Rock : floor;
    }
}

void buildTreeRing(Sketch& sketch, Vec2 centre) {
    sketch.paint(sketch.disc(centre, 3.7F), Terrain::Floor);
    sketch.paint(sketch.disc(centre, 2.3F), Terrain::Water);
    for (int n = 0; n < 12; ++n) {
        sketch.cover[nearestTile(centre + directionOf(15 + 30 * static_cast<float>(n)) * 5.4F)] = Cover::Tree;
    }
}

void buildFields(Sketch& sketch, Vec2 centre) {
    const Tile middle = nearestTile(centre);
    sketch.paint(sketch.rectangle(middle + Tile{-5, -3}, middle + Tile{-2, -1}), Terrain::Floor);
    for (const Tile stone : {Tile{-5, -3}, Tile{-4, -3}, Tile{-5, -2}, Tile{-2, -3}}) {
        sketch.ground[middle + stone] = Terrain::Rock;
    }
    for (const int y : {-4, -2, 0, 2, 4}) {
        const int end = 4 + sketch.random.below(2);
        sketch.paint(sketch.rectangle(middle + Tile{y > 0 ? -4 : 0, y}, middle + Tile{end, y}), Terrain::Dirt);
    }
}

/// The last tile before rock, from a place along a row or a column.
Tile lastOpen(const Sketch& sketch, Tile tile, Tile step) {
    while (sketch.ground.contains(tile + step) && sketch.ground[tile + step] != Terrain::Rock) tile = tile + step;
    return tile;
}

} // namespace

void buildLandmark(Sketch& sketch, RoadBuilder& roads, Landmark landmark, Vec2 centre) {
    roads.layTrail(centre); // It comes first, and is built over.
    sketch.keep(sketch.disc(centre, landmarkRoom + 1));
    switch (landmark) {
    case Landmark::StoneCircle: return buildStoneCircle(sketch, centre);
    case Landmark::Watchtower: return buildWatchtower(sketch, centre);
    case Landmark::Hall: return buildHall(sketch, centre, Terrain::Dirt);
    case Landmark::DrownedHall: return buildHall(sketch, centre, Terrain::Water);
    case Landmark::TreeRing: return buildTreeRing(sketch, centre);
    case Landmark::Fields: return buildFields(sketch, centre);
    }
}

void buildLandmarks(Sketch& sketch, RoadBuilder& roads, int count, std::initializer_list<Landmark> choices) {
    std::size_t turn = sketch.random.below(static_cast<int>(choices.size()));
    for (int n = 0; n < sketch.scaled(count); ++n) {
        const std::optional<Vec2> spot = sketch.findSpot({24, sketch.beyond()}, landmarkRoom);
        if (spot) buildLandmark(sketch, roads, std::data(choices)[turn++ % choices.size()], *spot);
    }
}

void buildCairn(Sketch& sketch, Vec2 centre) {
    const Tiles ground = sketch.blob(centre, {2.2F, 2.8F});
    sketch.repaint(ground, Terrain::Grass, Terrain::Dirt);
    sketch.keep(ground);
    const float first = sketch.draw({0, 360});
    for (const float turn : {0.0F, 110.0F, 230.0F}) {
        sketch.repaint(sketch.disc(centre + directionOf(first + turn) * 3.4F, 0.7F), Terrain::Grass, Terrain::Rock);
    }
}

void buildOldGate(Sketch& sketch, const Curve& road) {
    Tiles narrowest;
    int leastWidth = maxGateWidth;
    for (const Vec2 point : road) {
        if (within(point, sketch.village, 20) || within(point, road.front(), 14)) continue;
        for (const Tile step : {Tile{1, 0}, Tile{0, 1}}) {
            const Tile first = lastOpen(sketch, nearestTile(point), Tile{} - step);
            const Tile last = lastOpen(sketch, nearestTile(point), step);
            if (ringsApart(first, last) >= leastWidth) continue;
            leastWidth = ringsApart(first, last);
            const Tile depth{step.y, step.x};
            narrowest = sketch.rectangle(first - depth, last + depth);
        }
    }
    for (const Terrain open : {Terrain::Grass, Terrain::Dirt}) sketch.repaint(narrowest, open, Terrain::Floor);
    sketch.keep(narrowest);
}

} // namespace stockade::mapgen
