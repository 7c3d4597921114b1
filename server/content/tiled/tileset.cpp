#include "server/content/tiled/tileset.hpp"

#include "server/content/tiled/terrain_sets.hpp"
#include "server/content/tiled/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace stockade::tiled {
namespace {

Point anchorOf(const Element& tileset) {
    const std::string_view alignment = tileset.text("objectalignment");
    if (alignment.empty() || alignment == "unspecified") return Picture{}.anchor;
    Point anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

/// In a collection of images each tile has its own size: that of its part of an image, or else of the whole.
Point sizeOf(const Element& tile, Point usual) {
    const std::optional<Element> image = tile.child("image");
    for (const Point size : {pointIn(tile, "width", "height"),
                             image ? pointIn(*image, "width", "height") : pointIn(tile, "imagewidth", "imageheight")}) {
        if (size.x > 0 && size.y > 0) return size;
    }
    return usual;
}

/// The file name of a tile's or a tileset's image; empty if it has none.
std::string_view imageOf(const Element& owner) {
    const std::optional<Element> image = owner.child("image");
    const std::string_view path = image ? image->text("source") : owner.text("image");
    return path.substr(path.rfind('/') + 1).substr(0, longestName);
}

/// How many tiles a tileset has without describing each. A collection of images has none such.
Gid countOf(const Element& tileset) {
    bool collection = false;
    tileset.forEach("tile", [&](const Element& tile) { collection = collection || !imageOf(tile).empty(); });
    if (collection) return 0;
    if (const auto count = tileset.whole("tilecount", 0, largestGid); count > 0) return static_cast<Gid>(*count);

    const std::optional<Element> image = tileset.child("image");
    const Point sheet = image ? pointIn(*image, "width", "height") : pointIn(tileset, "imagewidth", "imageheight");
    const Point size = pointIn(tileset, "tilewidth", "tileheight");
    if (std::min({sheet.x, sheet.y, size.x, size.y}) < 1) return largestGid;
    const Point spacing = Point{1, 1} * tileset.number("spacing", 0, farthest).value_or(0);
    const Point margin = Point{1, 1} * tileset.number("margin", 0, farthest).value_or(0);
    const Point tiles = (sheet - margin + spacing) / (size + spacing);
    return static_cast<Gid>(std::clamp<double>(std::floor(tiles.x) * std::floor(tiles.y), 0, largestGid));
}

/// Points and texts among them are marks, and stop nothing.
std::vector<Outline> collisionShapesOf(const Element& group, Point size, const Project& project) {
    std::vector<Outline> shapes;
    group.forEach("object", [&](const Element& object) {
        const Traits traits = traitsOfObject(object, project);
        const Outline outline = outlineOf(traits);
        const bool templated = !object.text("template").empty();
        if (traits.shape == Shape::Text || (outline.extent().x + outline.extent().y == 0 && !templated)) return;
        if (templated || size.x < 1 || size.y < 1) return shapes.push_back(Outline::rectangle({1, 1}));
        const Point origin = pointIn(object, "x", "y");
        shapes.push_back(
            outline.moved([&](Point point) { return (origin + turned(point, traits.rotation.value_or(0))) / size; }));
    });
    return shapes;
}

/// Gives a tile what is said of many tiles at once, unless the tile says otherwise.
void fallBack(Traits& traits, Traits shared) {
    const bool walkable = shared.terrain && !stopsWalkers(*shared.terrain);
    if (traits.blocks == true && walkable) shared.terrain.reset();
    if (traits.terrain || !traits.places.empty()) shared = {.doubts = std::move(shared.doubts)};
    shared.className.clear();
    traits = inherit(std::move(traits), shared);
}

} // namespace

std::vector<Outline> TileMeaning::solidParts(Gid gid) const {
    if (shapes.empty()) return {Outline::rectangle({1, 1})};
    std::vector<Outline> parts;
    parts.reserve(shapes.size());
    for (const Outline& shape : shapes) {
        parts.push_back(shape.moved([&](Point point) {
            if ((gid & flippedDiagonally) != 0) std::swap(point.x, point.y);
            return Point{(gid & flippedAcross) != 0 ? 1 - point.x : point.x,
                         (gid & flippedDown) != 0 ? 1 - point.y : point.y};
        }));
    }
    return parts;
}

Tileset::Tileset(const Element& tileset, const Project& project) : count_(countOf(tileset)) {
    const std::optional<Element> shift = tileset.child("tileoffset");
    plain_.picture = {.size = pointIn(tileset, "tilewidth", "tileheight"),
                      .offset = shift ? pointIn(*shift, "x", "y") : Point{},
                      .anchor = anchorOf(tileset),
                      .fitsGrid = tileset.text("tilerendersize") == "grid"};
    missing_.picture = plain_.picture;
    missing_.picture.fitsGrid = true;
    missing_.own.doubts = {fmt::format("is not in the tileset {}, so it means nothing", excerpt(tileset.text("name")))};
    missing_.traits = missing_.own;

    tileset.forEach("tile", [&](const Element& tile) { readTile(tile, project); });
    settleMeanings(tileset, project);
}

/// The oldest JSON describes a tile in two parts, so each adds to what is known.
void Tileset::readTile(const Element& tile, const Project& project) {
    TileMeaning& meaning = describe(tile.required("id", 0, largestGid));
    meaning.own = inherit(traitsOf(tile, Owner::Thing, project), meaning.own);
    meaning.picture.size = sizeOf(tile, meaning.picture.size);
    if (const std::optional<Element> group = tile.child("objectgroup")) {
        meaning.shapes = collisionShapesOf(*group, meaning.picture.size, project);
    }
    if (suggestsBarrier(imageOf(tile))) meaning.suggestion = imageOf(tile);
    if (suggestsBarrier(meaning.own.className)) meaning.suggestion = meaning.own.className;
}

void Tileset::settleMeanings(const Element& tileset, const Project& project) {
    for (auto& [id, meaning] : described_) {
        Traits& traits = meaning.traits = project.resolve(meaning.own);
        if (!traits.blocks && !meaning.shapes.empty()) traits.blocks = true;
        if (traits.blocks == true && traits.terrain && !stopsWalkers(*traits.terrain) && traits.places.empty()) {
            traits.doubts.emplace_back("collides, but names a terrain that can be walked on, which wins");
        }
        if (const std::string_view meant = project.meantBy(traits.className);
            !meant.empty() && !traits.terrain && !traits.blocks && traits.places.empty()) {
            traits.doubts.push_back(
                fmt::format("has the unknown class {}; the nearest known is {}", excerpt(traits.className), meant));
            meaning.suggestion.clear();
        }
    }
    for (const auto& [id, terrain] : brushTerrainsOf(tileset, project)) {
        TileMeaning& meaning = describe(id);
        fallBack(meaning.traits, terrain->traits);
        if (suggestsBarrier(terrain->name)) meaning.suggestion = terrain->name;
    }
    // An animated tile is seen as its frames, not as itself.
    tileset.forEach("tile", [&](const Element& tile) {
        const std::optional<Element> animation = tile.child("animation");
        if (!animation) return;
        Traits& traits = describe(tile.required("id", 0, largestGid)).traits;
        animation->forEachChild([&](const Element& frame) {
            const Traits& shown = (*this)[frame.required("tileid", 0, largestGid)].traits;
            fallBack(traits, {.places = shown.places, .terrain = shown.terrain, .blocks = shown.blocks});
        });
    });
    const Traits shared = project.resolve(traitsOf(tileset, Owner::Layer, project));
    fallBack(plain_.traits, shared);
    for (auto& [id, meaning] : described_) fallBack(meaning.traits, shared);
}

const TileMeaning& Tileset::operator[](Gid id) const {
    const auto found = described_.find(id);
    if (found != described_.end()) return found->second;
    return id < count_ ? plain_ : missing_;
}

const TileMeaning& Palette::meaning(Gid gid, const Element& user) const {
    gid &= largestGid;
    const auto after = tilesets_.upper_bound(gid);
    if (after == tilesets_.begin()) user.fail(fmt::format("uses tile {}, which is in no tileset", gid));
    const auto& [first, tileset] = *std::prev(after);
    return (*tileset)[gid - first];
}

} // namespace stockade::tiled
