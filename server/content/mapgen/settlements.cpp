#include "server/content/mapgen/settlements.hpp"

#include "server/content/mapgen/map_generator.hpp"
#include "server/content/mapgen/woods.hpp"
#include "shared/math/angle.hpp"

namespace stockade::mapgen {
namespace {

constexpr int triesForALair = 10;
constexpr int houses = 2;
constexpr int houseRing = 6; ///< Houses stand inside the walls, with a lane between.
constexpr float lairRoom = 5.5F;

Vec2 lairToward(const Sketch& sketch, float degrees, float away) {
    const float margin = std::min(static_cast<float>(sketch.side) / 10, 11.0F);
    const Vec2 direction = directionOf(degrees);
    while (sketch.inland(sketch.village + direction * away) < margin) away -= 1;
    return pointOf(nearestTile(sketch.village + direction * away));
}

void digLair(Sketch& sketch, Vec2 lair) {
    const float outward = angleOf(lair - sketch.village);
    sketch.repaint(sketch.blob(lair, {7, 8}), Terrain::Rock, Terrain::Grass);
    for (const float turn : {-55.0F, 0.0F, 55.0F}) {
        const Vec2 behind = lair + directionOf(outward + turn + sketch.draw({-15, 15})) * (lairRoom + 1.5F);
        sketch.repaint(sketch.blob(behind, {1.2F, 2.6F}), Terrain::Grass, Terrain::Rock);
    }
    sketch.paint(sketch.disc(lair, lairRoom), Terrain::Grass);
    sketch.paint(sketch.blob(lair, {3, 3.6F}), Terrain::Dirt);
    sketch.keep(sketch.disc(lair, lairRoom + 0.5F));
    sketch.place("lair", {nearestTile(lair)});
}

void layPath(Sketch& sketch, Vec2 door) {
    const Tiles path = sketch.band(curveAlong({door, sketch.village}), {0.75F, 0.9F});
    sketch.repaint(path, Terrain::Grass, Terrain::Dirt);
    sketch.keep(path);
}

Vec2 middleOf(Footprint footprint) { return footprint.centre() / tileSize - Vec2{0.5F, 0.5F}; }

/// The way from the village in which a grove has most room, clear of roads and water.
Vec2 groveDirection(Sketch& sketch) {
    const float first = sketch.draw({0, 360});
    Vec2 best;
    std::ptrdiff_t most = -1;
    for (int step = 0; step < 24; ++step) {
        const Vec2 direction = directionOf(first + 15 * static_cast<float>(step));
        const auto room = std::ranges::count_if(sketch.disc(sketch.village + direction * 16, 8),
                                                [&](Tile tile) { return sketch.isFree(tile); });
        if (room <= most) continue;
        most = room;
        best = direction;
    }
    return best;
}

/// Just outside the walls.
void buildSawmill(Sketch& sketch) {
    const Vec2 direction = groveDirection(sketch);
    const float away = (fortRadius + 1.5F) / std::max(std::abs(direction.x), std::abs(direction.y));
    const Footprint mill{nearestTile(sketch.village + direction * away - Vec2{0.5F, 0.5F}), 2};
    const Vec2 yard = middleOf(mill);
    sketch.paint(sketch.disc(yard + Vec2{0, 0.5F}, 2.7F), Terrain::Dirt);
    sketch.keep(sketch.disc(yard, 3.6F));
    layPath(sketch, yard);
    sketch.place("sawmill", mill);
    for (const Tile offset : {Tile{-1, 2}, Tile{2, 2}, Tile{2, 0}}) sketch.place("lumberjack", {mill.corner + offset});
    plantGrove(sketch, yard + direction * 7, {9, 10});
}

void buildHouses(Sketch& sketch) {
    const Tile middle = nearestTile(sketch.village);
    Tiles corners = sketch.rectangle(middle - Tile{houseRing, houseRing}, middle + Tile{houseRing - 1, houseRing - 1});
    std::erase_if(corners, [&](Tile corner) {
        const Tile opposite = corner + Tile{1, 1};
        const bool offRoad = std::ranges::all_of(sketch.rectangle(corner, opposite),
                                                 [&](Tile tile) { return sketch.ground[tile] == Terrain::Grass; });
        return !offRoad || std::max(ringsApart(corner, middle), ringsApart(opposite, middle)) != houseRing ||
               within(middleOf({corner, 2}), sketch.village, 6);
    });
    for (int n = 0; n < houses && !corners.empty(); ++n) {
        const Footprint house{corners[sketch.random.below(static_cast<int>(corners.size()))], 2};
        sketch.place("house", house);
        layPath(sketch, middleOf(house) + Vec2{0, 1});
        std::erase_if(corners, [&](Tile corner) { return ringsApart(corner, house.corner) < 7; });
    }
}

void paveSquare(Sketch& sketch) {
    const Tile middle = nearestTile(sketch.village);
    const Vec2 square = sketch.village + Vec2{0, 1};
    sketch.paint(sketch.disc(square, 5.2F), Terrain::Dirt);
    const bool round = sketch.random.chance(0.6F);
    sketch.paint(round ? sketch.disc(square, 4.2F) : sketch.rectangle(middle - Tile{3, 2}, middle + Tile{3, 4}),
                 Terrain::Floor);
    sketch.place("town_centre", {middle - Tile{1, 1}, 3});
    for (const Tile offset : {Tile{-2, 3}, Tile{2, 3}, Tile{-1, 4}, Tile{1, 4}}) {
        sketch.place("player_spawn", {middle + offset});
    }
}

/// They doze within sight of the walls, for players to try their weapons on. The lumberjacks work elsewhere.
void placeSpitters(Sketch& sketch) {
    for (int n = 0; n < 2; ++n) {
        const std::optional<Vec2> spot = sketch.findSpot({11, 14}, 1.5F);
        const auto near = [&](const LevelObject& object) {
            return (object.kind == "sawmill" || object.kind == "spitter") &&
                   within(object.position, centreOf(nearestTile(*spot)), 13 * tileSize);
        };
        if (spot && std::ranges::none_of(sketch.objects, near)) sketch.place("spitter", {nearestTile(*spot)});
    }
}

} // namespace

float lairDistance(int side) {
    const auto tiles = static_cast<float>(side);
    return std::min(tiles / 2, 0.4F * usualSide + 0.1F * tiles);
}

void siteLairs(Sketch& sketch) {
    // A small map has room only in its corners.
    const bool small = sketch.side < 100;
    const int count = !small && sketch.random.chance(0.3F) ? 5 : 4;
    const float first = small ? 45 : sketch.draw({0, 360});
    const float leeway = small ? 14 : 22;
    for (int n = 0; n < count; ++n) {
        Vec2 best;
        float leastFault = unreached;
        for (int tries = 0; tries < triesForALair; ++tries) {
            const int turn = 360 * n / count;
            const float degrees = first + static_cast<float>(turn) + sketch.draw({-leeway, leeway});
            const float wanted = lairDistance(sketch.side) * sketch.draw({0.92F, 1.05F});
            const Vec2 lair = lairToward(sketch, degrees, wanted);
            const auto wet = std::ranges::count(sketch.disc(lair, 9), Terrain::Water,
                                                [&](Tile tile) { return sketch.ground[tile]; });
            const float fault = static_cast<float>(wet) + std::max(wanted - distance(lair, sketch.village) - 6, 0.0F);
            if (fault >= leastFault) continue;
            leastFault = fault;
            best = lair;
        }
        sketch.lairs.push_back(best);
    }
}

void clearSites(Sketch& sketch) {
    const Tile middle = nearestTile(sketch.village);
    for (const Tiles& plot :
         {sketch.rectangle(middle - Tile{fortRadius, fortRadius}, middle + Tile{fortRadius, fortRadius}),
          sketch.disc(sketch.village, fortRadius + 2.5F)}) {
        sketch.paint(plot, Terrain::Grass);
        sketch.keep(plot);
    }
    for (const Vec2 lair : sketch.lairs) digLair(sketch, lair);
}

void buildVillage(Sketch& sketch) {
    buildSawmill(sketch);
    buildHouses(sketch);
    paveSquare(sketch);
    placeSpitters(sketch);
    if (sketch.random.chance(0.6F)) plantOrchard(sketch);
}

} // namespace stockade::mapgen
