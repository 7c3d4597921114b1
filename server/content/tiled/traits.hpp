#pragma once

#include "server/content/tiled/document.hpp"
#include "shared/world/level.hpp"

namespace stockade::tiled {

/// In the map's own pixels. Doubles keep a far-off part of an infinite map exact.
struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
};

/// Two attributes as a point; a missing one is 0.
[[nodiscard]] Point pointIn(const Element& element, const char* x, const char* y);

/// How a tileset draws one of its tiles as an object.
struct Picture {
    Point size;
    Point anchor{0, 1}; ///< The spot that the object's x and y name, in shares of its size from the top left.
};

/// What one object, template or tile says of an object. An object inherits what it leaves unsaid.
struct Traits {
    std::string className;
    std::string name;
    std::optional<float> facing;
    std::optional<float> health;
    std::optional<float> shootEvery;
    std::optional<double> width;
    std::optional<double> height;
    std::optional<double> rotation;
    std::optional<Point> outlineCentre; ///< Of a polygon or polyline, from the object's x and y.
    bool caption = false;               ///< A text object, which is a note to whoever edits the map.
};

[[nodiscard]] Traits traitsOfTile(const Element& tile);
[[nodiscard]] Traits traitsOfObject(const Element& object);
[[nodiscard]] Traits inherit(Traits own, const Traits& base);

/// From an object's x and y to the centre of its shape. Only a tile object has a picture.
[[nodiscard]] Point toCentre(const Traits& traits, const std::optional<Picture>& picture);

/// Its kind is empty if the traits give none.
[[nodiscard]] LevelObject objectWith(const Traits& traits, Vec2 position);

} // namespace stockade::tiled
