#pragma once

#include "shared/world/map/tile.hpp"

#include <functional>
#include <vector>

// Shapes drawn in Tiled, and the tiles that they cover.
namespace stockade::tiled {

/// Doubles keep a far-off part of an infinite map exact.
struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, Point b) { return {a.x * b.x, a.y * b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
    friend Point operator/(Point a, Point b) { return {a.x / b.x, a.y / b.y}; }
};

/// In tiles.
[[nodiscard]] inline Point middleOf(Tile tile) { return {tile.x + 0.5, tile.y + 0.5}; }

/// Clockwise about the origin.
[[nodiscard]] Point turned(Point point, double degrees);

/// Tiles from `first` up to, but not including, `end`.
struct TileRange {
    Tile first;
    Tile end;

    [[nodiscard]] int width() const { return end.x - first.x; }
    [[nodiscard]] int height() const { return end.y - first.y; }
    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width()) * height(); }
    [[nodiscard]] bool contains(Tile tile) const {
        return tile.x >= first.x && tile.x < end.x && tile.y >= first.y && tile.y < end.y;
    }
    /// The smallest range that holds both. An empty one holds nothing.
    [[nodiscard]] TileRange with(TileRange other) const;
};

/// A polygon or a polyline, of at least one point.
struct Outline {
    std::vector<Point> points;
    bool closed = true;

    /// These have their corner at the origin. A rectangle's corners can be rounded, as far as an ellipse.
    [[nodiscard]] static Outline rectangle(Point size);
    [[nodiscard]] static Outline rounded(Point size, Point radii);

    /// Of the upright rectangle round the points.
    [[nodiscard]] Point centre() const;
    [[nodiscard]] Point extent() const;

    template <class Move>
    [[nodiscard]] Outline moved(Move move) const {
        Outline result = *this;
        for (Point& point : result.points) point = move(point);
        return result;
    }
};

/// Visits the tiles within `clip` that an outline, measured in tiles, covers; some may be visited twice. Those are
/// the tiles whose middles are inside it. A line, or a shape so thin that it could slip between middles, covers
/// an unbroken run of tiles along its length. `spend` is told of the work to be done, and may throw.
void forEachCovered(const Outline& outline, TileRange clip, const std::function<void(Tile)>& visit,
                    const std::function<void(std::size_t)>& spend);

} // namespace stockade::tiled
