#pragma once

#include "server/content/tiled/project.hpp"

#include <vector>

namespace stockade::tiled {

/// A run of tile data that is still encoded: a whole layer's, or one chunk's.
struct Patch {
    Element data;
    Element holder;
    TileRange range;
};

/// A layer, with all that it gets from the groups that it is in.
struct Layer {
    Element element;
    std::string name;
    Point offset;
    bool hidden = false;
    bool parallax = false;
    bool walls = false; ///< Named just "walls" or "collision", which makes rock of every tile, whatever it means.
    Traits traits;      ///< For the tiles and shapes that say nothing themselves.
    bool namedAsBlocked = false; ///< Its name, such as "Cliffs", is no instruction, but suggests blocked ground.
    std::size_t level = 0;       ///< How many object layers are below it.
    std::vector<Patch> patches;

    /// As warnings name it.
    [[nodiscard]] std::string label() const { return "layer " + excerpt(name); }
};

/// Where a map's layers lie. Making it checks every size against the limits, and decodes nothing.
struct LayerPlan {
    Point tileSize;
    bool infinite = false;
    TileRange declared;            ///< The map's width and height, which mean little if it is infinite.
    TileRange reach;               ///< Where tiles can land.
    std::vector<Layer> tileLayers; ///< From the bottom up.
    std::vector<Layer> objectLayers;
    std::vector<Layer> imageLayers;
};

[[nodiscard]] LayerPlan planLayers(const Element& map, const Project& project, const Limits& limits);

/// Refuses, as a fault of `owner`, a width or height that is over the limit by more than `slack`.
void checkSize(const Element& owner, TileRange range, const Limits& limits, int slack = 0);

} // namespace stockade::tiled
