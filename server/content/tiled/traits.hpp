#pragma once

#include "server/content/tiled/document.hpp"
#include "server/content/tiled/outline.hpp"
#include "shared/world/map/level.hpp"

namespace stockade::tiled {

class Project;

/// Two attributes as a point; a missing one is 0.
[[nodiscard]] Point pointIn(const Element& element, const char* x, const char* y);

/// Whether a layer or an object is switched off or wholly transparent, if it says.
[[nodiscard]] std::optional<bool> isHidden(const Element& element);

/// What has custom properties. Each takes only some of those that the game knows.
enum class Owner {
    Map,
    Layer, ///< Also a tileset, or a terrain of a terrain set: all speak for many tiles.
    Thing, ///< An object or a tile.
    Class,
};

enum class Shape { Rectangle, Ellipse, Capsule, Path, Text };

/// What one object, template, tile, layer or class says. Each inherits what it leaves unsaid.
struct Traits {
    std::string className;
    std::string name;
    std::string places;
    std::string mode;
    std::string land;
    std::optional<Terrain> terrain;
    std::optional<bool> blocks;
    std::optional<float> facing;
    std::optional<float> health;
    std::optional<float> shootEvery;
    /// What is wrong with its properties, each as the end of a sentence that starts with its name.
    std::vector<std::string> doubts;

    std::optional<double> width;
    std::optional<double> height;
    std::optional<double> rotation;
    std::optional<bool> hidden;
    std::optional<Shape> shape;
    std::shared_ptr<const Outline> path; ///< Of a polygon or polyline, from the object's x and y.
};

/// An element's class and custom properties, without the defaults of that class.
[[nodiscard]] Traits traitsOf(const Element& element, Owner owner, const Project& project);
/// The same, with an object's name and shape.
[[nodiscard]] Traits traitsOfObject(const Element& object, const Project& project);
[[nodiscard]] Traits inherit(Traits own, const Traits& base);

/// The shape of an object that is no tile, from its x and y and before it is rotated.
[[nodiscard]] Outline outlineOf(const Traits& traits);

[[nodiscard]] LevelObject objectWith(std::string kind, const Traits& traits, Vec2 position);

} // namespace stockade::tiled
