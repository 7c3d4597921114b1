#pragma once

#include "server/content/tiled/limits.hpp"
#include "server/content/tiled/traits.hpp"

#include <vector>

namespace stockade::tiled {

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

/// A run of tile data that is still encoded: a whole layer's, or one chunk's.
struct Patch {
    Element data;
    Element holder;
    TileRange range;
};

struct Layer {
    Element element;
    std::string name;
    Point offset; ///< With those of its groups.
    bool hidden = false;
    bool walls = false; ///< It, or a group that it is in, is named "walls" or "collision".
    std::vector<Patch> patches;
};

/// Where a map's layers lie. Making it checks every size against the limits, and decodes nothing.
struct LayerPlan {
    Point tileSize;
    bool infinite = false;
    TileRange declared;            ///< The map's width and height, which mean little if it is infinite.
    TileRange reach;               ///< Where tiles can land.
    std::vector<Layer> tileLayers; ///< From the bottom up.
    std::vector<Layer> objectLayers;
};

[[nodiscard]] LayerPlan planLayers(const Element& map, const Limits& limits);

/// Refuses, as a fault of `owner`, a width or height that is over the limit by more than `slack`.
void checkSize(const Element& owner, TileRange range, const Limits& limits, int slack = 0);

} // namespace stockade::tiled
