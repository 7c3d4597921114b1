#include "server/content/tiled/traits.hpp"

#include "server/content/tiled/project.hpp"
#include "server/content/tiled/tiled_map.hpp"
#include "server/content/tiled/vocabulary.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/tick.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace stockade::tiled {
namespace {

constexpr double maxDegrees = 1e6;
constexpr double maxObjectHealth = 1e9;
constexpr double longestPause = 86400;
constexpr std::size_t maxDoubts = 8;

struct KnownProperty {
    std::string_view name;
    Owner owner; ///< What a layer takes, a thing takes too.
};

constexpr auto knownProperties = std::to_array<KnownProperty>({{"mode", Owner::Map},
                                                               {"land", Owner::Map},
                                                               {"stockade_format", Owner::Map},
                                                               {"terrain", Owner::Layer},
                                                               {"places", Owner::Layer},
                                                               {"collides", Owner::Layer},
                                                               {"collision", Owner::Layer},
                                                               {"walkable", Owner::Layer},
                                                               {"facing", Owner::Thing},
                                                               {"health", Owner::Thing},
                                                               {"shoot_every", Owner::Thing}});

class PropertyReader {
public:
    PropertyReader(Traits& traits, Owner owner, const Project& project)
        : traits_(traits), owner_(owner), project_(project) {}

    /// A project lists a class's properties as its members, and an object types file as its children.
    void readAll(const Element& element, int depth = 0) {
        if (depth > deepestNesting) {
            element.fail(fmt::format("properties are nested deeper than the limit of {}", deepestNesting));
        }
        const std::optional<Element> list = element.child("properties");
        if (!list && owner_ != Owner::Class) return;
        list.value_or(element).forEachChild([&](const Element& property) {
            if (property.tag() != "property" && property.tag() != "member") return;
            if (property.text("type") != "class") return read(property);
            readAll(property, depth + 1);
            traits_ = inherit(std::move(traits_), project_.defaultsOf(typeOf(property)));
        });
    }

private:
    static std::string typeOf(const Element& property) {
        return canonicalName(property.text(property.tag() == "member" ? "propertyType" : "propertytype"));
    }

    [[nodiscard]] bool takes(Owner usual) const {
        return owner_ == usual || owner_ == Owner::Class || (owner_ == Owner::Thing && usual == Owner::Layer);
    }

    /// Of two properties with one name, the first counts.
    void read(const Element& property) {
        const char* const key = property.text("default").empty() ? "value" : "default";
        const std::string_view written = property.text(key).empty() ? property.content() : property.text(key);
        if (written.empty()) return;
        const std::string name = canonicalName(property.text("name"));
        const std::string value = canonicalName(
            withoutControls(canonicalName(project_.enumValue(typeOf(property), written).substr(0, longestName))));

        const auto* const known = std::ranges::find(knownProperties, name, &KnownProperty::name);
        if (known != knownProperties.end() && !takes(known->owner)) {
            doubt(fmt::format("has the property {}, which has no effect there", name));
        } else if (name == "stockade_format") {
            checkFormat(property, key);
        } else if (name == "mode" || name == "places") {
            std::string& word = name == "mode" ? traits_.mode : traits_.places;
            if (word.empty()) word = value;
        } else if (name == "land") {
            if (traits_.land.empty()) traits_.land = value;
        } else if (name == "facing") {
            if (!traits_.facing) traits_.facing = facingOf(property, key, value);
        } else if (name == "health" || name == "shoot_every") {
            std::optional<float>& amount = name == "health" ? traits_.health : traits_.shootEvery;
            if (!amount) amount = numberOf(property, key, 0, name == "health" ? maxObjectHealth : longestPause);
        } else if (!takes(Owner::Layer) || !readGround(name, value)) {
            checkSpelling(name);
        }
    }

    /// False if the property is not about the ground.
    bool readGround(const std::string& name, const std::string& value) {
        if (name == "terrain") {
            if (!traits_.terrain) traits_.terrain = terrainNamed(value);
            if (terrainNamed(value)) return true;
            doubt(
                fmt::format("has the terrain {}, which is none of grass, dirt, floor, water and rock", excerpt(value)));
        } else if (const std::optional<bool> blocking = blockingValueOf(name)) {
            const std::optional<bool> truth = truthIn(value);
            if (truth) traits_.blocks = traits_.blocks.value_or(false) || *truth == *blocking;
            if (!truth) doubt(fmt::format("has {} set to {}, which is neither true nor false", name, excerpt(value)));
        } else if (terrainNamed(name) && truthIn(value) == true) {
            if (!traits_.terrain) traits_.terrain = terrainNamed(name);
        } else {
            return false;
        }
        return true;
    }

    static float numberOf(const Element& property, const char* key, double least, double most) {
        const std::optional<double> number = property.number(key, least, most);
        if (!number) property.fail("its value must be a number, on one line");
        return static_cast<float>(*number);
    }

    static float facingOf(const Element& property, const char* key, std::string_view value) {
        constexpr std::array<std::string_view, 8> ways{"east", "south", "west", "north", "right", "down", "left", "up"};
        const auto* const way = std::ranges::find(ways, value);
        if (way != ways.end()) return static_cast<float>((way - ways.begin()) % 4 * 90);
        return wrapAngle(numberOf(property, key, -maxDegrees, maxDegrees));
    }

    static void checkFormat(const Element& property, const char* key) {
        if (const int needed = property.required(key, 1, std::numeric_limits<int>::max()); needed > mapFormat) {
            property.failIn(key,
                            fmt::format("the map has format {}, and needs a newer Stockade; this one reads up to {}",
                                        needed, mapFormat));
        }
    }

    /// Other properties are some other tool's, and no concern of the game.
    void checkSpelling(std::string_view name) {
        for (const KnownProperty& known : knownProperties) {
            if (!takes(known.owner) || !misspells(name, known.name)) continue;
            return doubt(
                fmt::format("has the unknown property {}; the nearest known is {}", excerpt(name), known.name));
        }
    }

    void doubt(std::string text) {
        if (traits_.doubts.size() < maxDoubts) traits_.doubts.push_back(std::move(text));
    }

    Traits& traits_;
    Owner owner_;
    const Project& project_;
};

/// XML has the points in one attribute, and JSON as children.
Outline pathOf(const Element& shape) {
    Outline outline{.closed = shape.tag() == "polygon"};
    shape.forEachChild([&](const Element& point) { outline.points.push_back(pointIn(point, "x", "y")); });
    for (const std::string_view pair : partsOf(shape.text("points"), ' ')) {
        if (pair.empty()) continue;
        const std::size_t comma = pair.find(',');
        const std::optional<double> x = numberIn(pair.substr(0, comma));
        const std::optional<double> y = numberIn(comma == std::string_view::npos ? "" : pair.substr(comma + 1));
        if (!x || !y || std::abs(*x) > farthest || std::abs(*y) > farthest) {
            shape.fail(fmt::format("the point {} must be two numbers of at most {}", excerpt(pair), farthest));
        }
        outline.points.push_back({*x, *y});
    }
    if (outline.points.empty()) outline.points.emplace_back();
    return outline;
}

} // namespace

Point pointIn(const Element& element, const char* x, const char* y) {
    return {element.number(x, -farthest, farthest).value_or(0), element.number(y, -farthest, farthest).value_or(0)};
}

std::optional<bool> isHidden(const Element& element) {
    if (element.number("opacity", -farthest, farthest) == 0.0) return true;
    const std::optional<bool> visible = element.flag("visible");
    return visible ? std::optional(!*visible) : std::nullopt;
}

Traits traitsOf(const Element& element, Owner owner, const Project& project) {
    // In JSON, the "type" of anything but a thing says which sort of element it is.
    Traits traits{.className = owner == Owner::Thing ? element.className() : canonicalName(element.name("class"))};
    PropertyReader(traits, owner, project).readAll(element);
    return traits;
}

Traits traitsOfObject(const Element& object, const Project& project) {
    Traits traits = traitsOf(object, Owner::Thing, project);
    traits.name = canonicalName(object.name("name"));
    traits.width = object.number("width", -farthest, farthest);
    traits.height = object.number("height", -farthest, farthest);
    traits.rotation = object.number("rotation", -maxDegrees, maxDegrees);
    traits.hidden = isHidden(object);
    if (object.child("ellipse") || object.flag("ellipse") == true) traits.shape = Shape::Ellipse;
    if (object.child("capsule") || object.flag("capsule") == true) traits.shape = Shape::Capsule;
    if (object.child("text")) traits.shape = Shape::Text;
    for (const char* tag : {"polygon", "polyline"}) {
        if (const std::optional<Element> shape = object.child(tag)) {
            traits.shape = Shape::Path;
            traits.path = std::make_shared<Outline>(pathOf(*shape));
        }
    }
    return traits;
}

Traits inherit(Traits own, const Traits& base) {
    for (const auto word : {&Traits::className, &Traits::name, &Traits::places, &Traits::mode, &Traits::land}) {
        if ((own.*word).empty()) own.*word = base.*word;
    }
    const auto fill = [&](auto... members) { ((own.*members = own.*members ? own.*members : base.*members), ...); };
    fill(&Traits::terrain, &Traits::blocks, &Traits::facing, &Traits::health, &Traits::shootEvery, &Traits::width,
         &Traits::height, &Traits::rotation, &Traits::hidden, &Traits::shape, &Traits::path);
    if (own.doubts.size() < maxDoubts) own.doubts.insert(own.doubts.end(), base.doubts.begin(), base.doubts.end());
    return own;
}

Outline outlineOf(const Traits& traits) {
    const Point size{traits.width.value_or(0), traits.height.value_or(0)};
    const double radius = std::min(size.x, size.y) / 2;
    switch (traits.shape.value_or(Shape::Rectangle)) {
    case Shape::Path: return *traits.path;
    case Shape::Ellipse: return Outline::rounded(size, size * 0.5);
    case Shape::Capsule: return Outline::rounded(size, {radius, radius});
    default: return Outline::rectangle(size);
    }
}

LevelObject objectWith(std::string kind, const Traits& traits, Vec2 position) {
    LevelObject object{.kind = std::move(kind), .position = position, .facing = traits.facing};
    // Tiled gives a number that its author has not filled in as 0.
    if (traits.health > 0.0F) object.health = traits.health;
    if (traits.shootEvery > 0.0F) object.shootEvery = std::max(*traits.shootEvery, tickSeconds);
    return object;
}

} // namespace stockade::tiled
