#include "server/content/tiled/traits.hpp"

#include "server/content/tiled/limits.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/rules.hpp"
#include "shared/world/tick.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace stockade::tiled {
namespace {

constexpr double mostDegrees = 1e6;
constexpr double mostHealth = 1e9;
constexpr double longestPause = 86400;

std::optional<float> facingOf(const Element& owner) {
    const std::optional<Element> property = owner.property("facing");
    if (!property) return std::nullopt;
    constexpr std::array<std::string_view, 8> words{"east", "south", "west", "north", "right", "down", "left", "up"};
    const auto* const word = std::ranges::find(words, canonicalName(property->text("value")));
    if (word != words.end()) return static_cast<float>((word - words.begin()) % 4 * 90);
    return wrapAngle(static_cast<float>(*property->number("value", -mostDegrees, mostDegrees)));
}

std::optional<float> amountOf(const Element& owner, std::string_view name, double most) {
    const std::optional<Element> property = owner.property(name);
    return property ? std::optional(static_cast<float>(*property->number("value", 0, most))) : std::nullopt;
}

/// The middle of the upright rectangle round the points.
Point centreOfOutline(const Element& shape) {
    Point least{farthest, farthest};
    Point most{-farthest, -farthest};
    for (std::string_view rest = shape.text("points"); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
        if (pair.empty()) continue;
        const std::size_t comma = pair.find(',');
        const std::optional<double> x = numberIn(pair.substr(0, comma));
        const std::optional<double> y = numberIn(comma == std::string_view::npos ? "" : pair.substr(comma + 1));
        if (!x || !y || std::abs(*x) > farthest || std::abs(*y) > farthest) {
            shape.fail(fmt::format("the point {} must be two numbers of at most {}", excerpt(pair), farthest));
        }
        least = {std::min(least.x, *x), std::min(least.y, *y)};
        most = {std::max(most.x, *x), std::max(most.y, *y)};
    }
    return {(least.x + most.x) / 2, (least.y + most.y) / 2};
}

} // namespace

Point pointIn(const Element& element, const char* x, const char* y) {
    return {element.number(x, -farthest, farthest).value_or(0), element.number(y, -farthest, farthest).value_or(0)};
}

Traits traitsOfTile(const Element& tile) {
    return {.className = tile.className(),
            .facing = facingOf(tile),
            .health = amountOf(tile, "health", mostHealth),
            .shootEvery = amountOf(tile, "shoot_every", longestPause)};
}

Traits traitsOfObject(const Element& object) {
    Traits traits = traitsOfTile(object);
    traits.name = canonicalName(object.name("name"));
    traits.width = object.number("width", -farthest, farthest);
    traits.height = object.number("height", -farthest, farthest);
    traits.rotation = object.number("rotation", -mostDegrees, mostDegrees);
    traits.caption = object.child("text").has_value();
    for (const char* tag : {"polygon", "polyline"}) {
        if (const std::optional<Element> shape = object.child(tag)) traits.outlineCentre = centreOfOutline(*shape);
    }
    return traits;
}

Traits inherit(Traits own, const Traits& base) {
    if (own.className.empty()) own.className = base.className;
    if (own.name.empty()) own.name = base.name;
    if (!own.facing) own.facing = base.facing;
    if (!own.health) own.health = base.health;
    if (!own.shootEvery) own.shootEvery = base.shootEvery;
    if (!own.width) own.width = base.width;
    if (!own.height) own.height = base.height;
    if (!own.rotation) own.rotation = base.rotation;
    if (!own.outlineCentre) own.outlineCentre = base.outlineCentre;
    own.caption = own.caption || base.caption;
    return own;
}

Point toCentre(const Traits& traits, const std::optional<Picture>& picture) {
    Point size{traits.width.value_or(0), traits.height.value_or(0)};
    if (picture && size.x == 0) size.x = picture->size.x;
    if (picture && size.y == 0) size.y = picture->size.y;
    const Point anchor = picture ? picture->anchor : Point{};
    const Point upright = traits.outlineCentre.value_or(Point{size.x * (0.5 - anchor.x), size.y * (0.5 - anchor.y)});

    const double radians = traits.rotation.value_or(0) * std::numbers::pi / 180;
    const double cosine = std::cos(radians);
    const double sine = std::sin(radians);
    return {upright.x * cosine - upright.y * sine, upright.x * sine + upright.y * cosine};
}

LevelObject objectWith(const Traits& traits, Vec2 position) {
    LevelObject object{.kind = traits.className.empty() ? traits.name : traits.className,
                       .position = position,
                       .facing = traits.facing};
    // Tiled gives a number that its author has not filled in as 0.
    if (traits.health > 0.0F) object.health = traits.health;
    if (traits.shootEvery > 0.0F) object.shootEvery = std::max(*traits.shootEvery, tickSeconds);
    return object;
}

} // namespace stockade::tiled
