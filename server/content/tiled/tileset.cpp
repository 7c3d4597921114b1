#include "server/content/tiled/tileset.hpp"

#include "server/content/tiled/limits.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::tiled {
namespace {

std::optional<Terrain> terrainNamed(std::string_view name) {
    if (name == "grass") return Terrain::Grass;
    if (name == "dirt") return Terrain::Dirt;
    if (name == "floor") return Terrain::Floor;
    if (name == "water") return Terrain::Water;
    if (name == "rock") return Terrain::Rock;
    return std::nullopt;
}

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

/// Tiled draws a tile shifted by its tileset's offset, and stretches the offset with the tile.
Picture pictureOf(Point size, Point anchor, Point offset) {
    return {size, {anchor.x - offset.x / std::max(size.x, 1.0), anchor.y - offset.y / std::max(size.y, 1.0)}};
}

} // namespace

Tileset::Tileset(const Element& tileset) {
    const Point usualSize = pointIn(tileset, "tilewidth", "tileheight");
    const Point anchor = anchorOf(tileset);
    const std::optional<Element> shift = tileset.child("tileoffset");
    const Point offset = shift ? pointIn(*shift, "x", "y") : Point{};
    plain_.picture = pictureOf(usualSize, anchor, offset);

    // The oldest JSON describes a tile in two parts, so each adds to what is known.
    tileset.forEach("tile", [&](const Element& tile) {
        TileMeaning& meaning = described_.try_emplace(tile.required("id", 0, largestGid), plain_).first->second;
        meaning.traits = inherit(traitsOfTile(tile), meaning.traits);
        meaning.picture = pictureOf(sizeOf(tile, meaning.picture.size), anchor, offset);
        if (const std::optional<Element> places = tile.property("places")) {
            meaning.places = canonicalName(places->name("value"));
        }
        if (const std::optional<Element> terrain = tile.property("terrain")) {
            const std::string name = canonicalName(terrain->name("value"));
            meaning.terrain = terrainNamed(name);
            if (!meaning.terrain) meaning.unknownTerrain = name;
        }
        if (!meaning.terrain) meaning.terrain = terrainNamed(meaning.traits.className);
    });
}

const TileMeaning& Tileset::operator[](Gid id) const {
    const auto found = described_.find(id);
    return found == described_.end() ? plain_ : found->second;
}

const TileMeaning& Palette::meaning(Gid gid, const Element& user) const {
    const auto after = tilesets_.upper_bound(gid);
    if (after == tilesets_.begin()) user.fail(fmt::format("uses tile {}, which is in no tileset", gid));
    const auto& [first, tileset] = *std::prev(after);
    return (*tileset)[gid - first];
}

} // namespace stockade::tiled
