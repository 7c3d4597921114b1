#include "server/content/tiled/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace stockade::tiled {
namespace {

constexpr double hair = 1e-6; ///< Of a tile. It outweighs the noise of a rotation.

double lengthOf(Point point) { return std::hypot(point.x, point.y); }

int floorOf(double tiles) {
    constexpr double farthestTile = 5e8;
    return static_cast<int>(std::floor(std::clamp(tiles + hair, -farthestTile, farthestTile)));
}

Tile tileOf(Point point) { return {floorOf(point.x), floorOf(point.y)}; }

/// From a point towards another by a distance, but at most half way.
Point towards(Point from, Point to, double distance) {
    const double length = lengthOf(to - from);
    return length == 0 ? from : from + (to - from) * std::min(distance / length, 0.5);
}

std::pair<Point, Point> cornersOf(std::span<const Point> points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

/// Twice the area over the perimeter, which for a long shape is its width.
double thicknessOf(std::span<const Point> points) {
    double doubleArea = 0;
    double perimeter = 0;
    Point from = points.back() - points[0];
    for (const Point point : points) {
        const Point to = point - points[0];
        doubleArea += from.x * to.y - from.y * to.x;
        perimeter += lengthOf(to - from);
        from = to;
    }
    return perimeter == 0 ? 0 : std::abs(doubleArea) / perimeter;
}

struct Coverer {
    TileRange clip;
    const std::function<void(Tile)>& visit;
    const std::function<void(std::size_t)>& spend;

    void touch(Tile tile) const {
        if (clip.contains(tile)) visit(tile);
    }

    /// Steps across or down, never both at once, so that nothing can pass between two tiles of the line.
    void segment(Point from, Point to) const {
        Tile tile = tileOf(from);
        const Tile last = tileOf(to);
        const Tile step{last.x < tile.x ? -1 : 1, last.y < tile.y ? -1 : 1};
        spend(std::size_t{1} + std::abs(last.x - tile.x) + std::abs(last.y - tile.y));
        const auto strays = [&](Tile next) {
            const Point offset = middleOf(next) - from;
            return std::abs(offset.x * (to.y - from.y) - offset.y * (to.x - from.x));
        };
        for (touch(tile); tile != last; touch(tile)) {
            const Tile across{tile.x + step.x, tile.y};
            const Tile down{tile.x, tile.y + step.y};
            tile = tile.y == last.y || (tile.x != last.x && strays(across) <= strays(down)) ? across : down;
        }
    }

    /// A line that ends on the edge of a tile does not enter it.
    void line(std::vector<Point> points) const {
        if (points.size() == 1) return touch(tileOf(points[0]));
        points.front() = towards(points.front(), points[1], 100 * hair);
        points.back() = towards(points.back(), points[points.size() - 2], 100 * hair);
        for (std::size_t n = 1; n < points.size(); ++n) segment(points[n - 1], points[n]);
    }

    /// Scans each row of middles by the even-odd rule. False if none is inside.
    [[nodiscard]] bool inside(std::span<const Point> points) const {
        const auto [least, most] = cornersOf(points);
        bool any = false;
        std::vector<double> crossings;
        for (int y = std::max(floorOf(least.y), clip.first.y); y <= floorOf(most.y) && y < clip.end.y; ++y) {
            spend(points.size());
            const double level = y + 0.5 - hair;
            crossings.clear();
            Point from = points.back();
            for (const Point to : points) {
                if ((from.y < level) != (to.y < level)) {
                    crossings.push_back(from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y));
                }
                from = to;
            }
            std::ranges::sort(crossings);
            for (std::size_t n = 1; n < crossings.size(); n += 2) {
                const int first = std::max(floorOf(crossings[n - 1] + 0.5), clip.first.x);
                const int end = std::min(floorOf(crossings[n] + 0.5), clip.end.x);
                if (first >= end) continue;
                any = true;
                spend(end - first);
                for (int x = first; x < end; ++x) visit({x, y});
            }
        }
        return any;
    }

    /// For a rectangle under a tile wide: the line along its middle. False for any other shape.
    [[nodiscard]] bool bar(std::span<const Point> points) const {
        if (points.size() != 4 || lengthOf(points[0] + points[2] - points[1] - points[3]) > hair) return false;
        Point along = points[1] - points[0];
        Point across = points[3] - points[0];
        if (lengthOf(along) < lengthOf(across)) std::swap(along, across);
        if (lengthOf(across) > 1 - hair) return false;
        const Point start = points[0] + across * 0.5;
        line({start, start + along});
        return true;
    }
};

} // namespace

Point turned(Point point, double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    const double cosine = std::cos(radians);
    const double sine = std::sin(radians);
    return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

TileRange TileRange::with(TileRange other) const {
    if (area() == 0) return other;
    if (other.area() == 0) return *this;
    return {{std::min(first.x, other.first.x), std::min(first.y, other.first.y)},
            {std::max(end.x, other.end.x), std::max(end.y, other.end.y)}};
}

Outline Outline::rectangle(Point size) { return {{{0, 0}, {size.x, 0}, size, {0, size.y}}}; }

Outline Outline::rounded(Point size, Point radii) {
    constexpr int stepsPerCorner = 15;
    Outline outline;
    int degrees = 0;
    for (const Point corner : {Point{1, 1}, Point{0, 1}, Point{0, 0}, Point{1, 0}}) {
        const Point hub = radii + corner * (size - radii * 2);
        for (int step = 0; step <= stepsPerCorner; ++step) {
            outline.points.push_back(hub + turned({1, 0}, degrees + step * 90.0 / stepsPerCorner) * radii);
        }
        degrees += 90;
    }
    return outline;
}

Point Outline::centre() const {
    const auto [least, most] = cornersOf(points);
    return (least + most) * 0.5;
}

Point Outline::extent() const {
    const auto [least, most] = cornersOf(points);
    return most - least;
}

void forEachCovered(const Outline& outline, TileRange clip, const std::function<void(Tile)>& visit,
                    const std::function<void(std::size_t)>& spend) {
    const Coverer coverer{clip, visit, spend};
    const std::vector<Point>& points = outline.points;
    spend(points.size());
    if (!outline.closed) return coverer.line(points);

    const Point extent = outline.extent();
    if (std::max(extent.x, extent.y) >= 1.5) {
        if (coverer.bar(points)) return;
        if (thicknessOf(points) < 0.5) {
            for (std::size_t n = 0; n < points.size(); ++n) coverer.line({points[n], points[(n + 1) % points.size()]});
        }
    }
    if (!coverer.inside(points) && std::max(extent.x, extent.y) < 3) coverer.touch(tileOf(outline.centre()));
}

} // namespace stockade::tiled
