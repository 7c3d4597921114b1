#pragma once

#include "server/content/mapgen/curves.hpp"
#include "server/content/mapgen/tile_table.hpp"
#include "shared/world/map/level.hpp"

namespace stockade::mapgen {

enum class Cover : std::uint8_t {
    Bare,
    Tree,
    Kept, ///< Spoken for, as a road's verge or a glade is: nothing else may be put there.
};

/// The bounds of a number that is to be drawn, or that varies along a curve.
struct Interval {
    float low = 0;
    float high = 0;
};

/// Tiles of the map. One may be listed more than once.
using Tiles = std::vector<Tile>;

/// A map while it is being drawn, and the shapes to draw it with.
struct Sketch {
    /// All grass, with the village's place chosen.
    Sketch(int tiles, std::uint64_t seed);

    float draw(Interval interval) { return random.between(interval.low, interval.high); }
    Vec2 drawDirection();
    /// How many of a thing suit this map, if so many suit one of the usual size. At least one.
    [[nodiscard]] int scaled(int count) const;
    /// How far a point is inside the map's nearest edge.
    [[nodiscard]] float inland(Vec2 point) const;
    /// A distance that leads off the map from the village, whichever way.
    [[nodiscard]] float beyond() const { return 0.8F * static_cast<float>(side); }

    [[nodiscard]] Tiles disc(Vec2 centre, float radius) const;
    /// Between two corners, both included.
    [[nodiscard]] Tiles rectangle(Tile first, Tile last) const;
    /// A lopsided, lumpy disc.
    Tiles blob(Vec2 centre, Interval radius);
    Tiles band(const Curve& curve, Interval halfWidth);

    void paint(const Tiles& tiles, Terrain terrain);
    void repaint(const Tiles& tiles, Terrain from, Terrain to);
    void keep(const Tiles& tiles);
    void place(std::string kind, Footprint footprint);

    /// Whether it is grass on the map that nothing stands on or has spoken for.
    [[nodiscard]] bool isFree(Tile tile) const;
    /// A random tile so far from the village, with free ground for `room` tiles about it. None if it finds none soon.
    std::optional<Vec2> findSpot(Interval fromVillage, float room);

    int side;
    Random random;
    Vec2 village;            ///< The middle tile of the town centre.
    std::vector<Vec2> lairs; ///< Clockwise about the village.
    TileTable<Terrain> ground;
    TileTable<Cover> cover;
    std::vector<LevelObject> objects; ///< All but trees.
};

} // namespace stockade::mapgen
