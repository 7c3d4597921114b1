#include "server/content/mapgen/sketch.hpp"

#include "server/content/mapgen/map_generator.hpp"
#include "server/content/mapgen/noise.hpp"
#include "shared/math/angle.hpp"

#include <utility>

namespace stockade::mapgen {
namespace {

constexpr int maxSpotTries = 300;

} // namespace

Sketch::Sketch(int tiles, std::uint64_t seed)
    : side(tiles), random(seed), ground(tiles, Terrain::Grass), cover(tiles, Cover::Bare) {
    const float offCentre = draw({0, static_cast<float>(side - minSide) / 12});
    village = pointOf(nearestTile(pointOf({side / 2, side / 2}) + drawDirection() * offCentre));
}

Vec2 Sketch::drawDirection() { return directionOf(draw({0, 360})); }

int Sketch::scaled(int count) const {
    constexpr int usualArea = usualSide * usualSide;
    return std::max(1, (count * side * side + usualArea / 2) / usualArea);
}

float Sketch::inland(Vec2 point) const {
    const auto last = static_cast<float>(side - 1);
    return std::min({point.x, point.y, last - point.x, last - point.y});
}

Tiles Sketch::rectangle(Tile first, Tile last) const {
    Tiles tiles;
    for (int y = std::max(std::min(first.y, last.y), 0); y <= std::min(std::max(first.y, last.y), side - 1); ++y) {
        for (int x = std::max(std::min(first.x, last.x), 0); x <= std::min(std::max(first.x, last.x), side - 1); ++x) {
            tiles.push_back({x, y});
        }
    }
    return tiles;
}

Tiles Sketch::disc(Vec2 centre, float radius) const {
    const Box box = Box::around(centre, radius);
    Tiles tiles = rectangle(nearestTile(box.min), nearestTile(box.max));
    std::erase_if(tiles, [&](Tile tile) { return !within(pointOf(tile), centre, radius); });
    return tiles;
}

Tiles Sketch::blob(Vec2 centre, Interval radius) {
    const float mean = draw(radius);
    const float stretch = draw({1, 1.3F});
    const Vec2 axis = drawDirection();
    const Noise lumps(random, 1.3F);
    Tiles tiles = disc(centre, 1.4F * stretch * mean);
    std::erase_if(tiles, [&](Tile tile) {
        const Vec2 offset = pointOf(tile) - centre;
        const Vec2 squeezed{dot(offset, axis) / stretch, cross(offset, axis) * stretch};
        return length(squeezed) > mean * (1 + 0.3F * lumps.at(normalised(squeezed)));
    });
    return tiles;
}

Tiles Sketch::band(const Curve& curve, Interval halfWidth) {
    const Noise swell(random, 16);
    Tiles tiles;
    for (std::size_t n = 0; n < curve.size(); ++n) {
        const float share = ramp(swell.along(static_cast<float>(n)), -0.7F, 0.7F);
        const Tiles dab = disc(curve[n], halfWidth.low + (halfWidth.high - halfWidth.low) * share);
        tiles.insert(tiles.end(), dab.begin(), dab.end());
    }
    return tiles;
}

void Sketch::paint(const Tiles& tiles, Terrain terrain) {
    for (const Tile tile : tiles) ground[tile] = terrain;
}

void Sketch::repaint(const Tiles& tiles, Terrain from, Terrain to) {
    for (const Tile tile : tiles) {
        if (ground[tile] == from) ground[tile] = to;
    }
}

void Sketch::keep(const Tiles& tiles) {
    for (const Tile tile : tiles) cover[tile] = Cover::Kept;
}

void Sketch::place(std::string kind, Footprint footprint) {
    keep(rectangle(footprint.corner - Tile{1, 1}, footprint.corner + Tile{footprint.side, footprint.side}));
    objects.push_back({.kind = std::move(kind), .position = footprint.centre()});
}

bool Sketch::isFree(Tile tile) const {
    return ground.contains(tile) && ground[tile] == Terrain::Grass && cover[tile] == Cover::Bare;
}

std::optional<Vec2> Sketch::findSpot(Interval fromVillage, float room) {
    const auto freeAt = [this](Tile tile) { return isFree(tile); };
    for (int tries = 0; tries < maxSpotTries; ++tries) {
        // The square root spreads the tries evenly over the ring's area.
        const float away = std::sqrt(draw({fromVillage.low * fromVillage.low, fromVillage.high * fromVillage.high}));
        const Tile tile = nearestTile(village + drawDirection() * away);
        const Vec2 spot = pointOf(tile);
        if (inland(spot) >= room && isFree(tile) && std::ranges::all_of(disc(spot, room), freeAt)) return spot;
    }
    return std::nullopt;
}

} // namespace stockade::mapgen
