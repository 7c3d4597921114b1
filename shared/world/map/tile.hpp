#pragma once

#include "shared/math/vec2.hpp"

namespace stockade {

inline constexpr float tileSize = 32;

/// A column and a row of the map.
struct Tile {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Tile, Tile) = default;
    friend constexpr Tile operator+(Tile a, Tile b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Tile operator-(Tile a, Tile b) { return {a.x - b.x, a.y - b.y}; }
};

/// The column or row of a coordinate, which must be finite and under 2^31 tiles.
constexpr int tileAt(float pixels) {
    const float tiles = pixels / tileSize;
    const int whole = static_cast<int>(tiles);
    return whole - static_cast<int>(tiles < static_cast<float>(whole));
}

constexpr Tile tileAt(Vec2 point) { return {tileAt(point.x), tileAt(point.y)}; }
constexpr Vec2 cornerOf(Tile tile) { return Vec2{static_cast<float>(tile.x), static_cast<float>(tile.y)} * tileSize; }
constexpr Vec2 centreOf(Tile tile) { return cornerOf(tile) + Vec2{tileSize / 2, tileSize / 2}; }
constexpr Box boxOf(Tile tile) { return {cornerOf(tile), cornerOf(tile + Tile{1, 1})}; }

/// The square of tiles that a building or a tree stands on.
struct Footprint {
    Tile corner; ///< North-west.
    int side = 1;

    /// The footprint whose centre is nearest to a point.
    static constexpr Footprint around(Vec2 centre, int side) {
        const float back = static_cast<float>(side - 1) * tileSize / 2;
        return {tileAt(centre - Vec2{back, back}), side};
    }

    friend constexpr bool operator==(Footprint, Footprint) = default;
    [[nodiscard]] constexpr Box box() const { return {cornerOf(corner), cornerOf(corner + Tile{side, side})}; }
    [[nodiscard]] constexpr Vec2 centre() const { return box().centre(); }
    [[nodiscard]] constexpr bool contains(Tile tile) const {
        return tile.x >= corner.x && tile.x < corner.x + side && tile.y >= corner.y && tile.y < corner.y + side;
    }

    template <class Visit>
    constexpr void forEachTile(Visit visit) const {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) visit(corner + Tile{x, y});
        }
    }
};

} // namespace stockade
