#pragma once

#include "server/content/tiled/tile_data.hpp"
#include "server/content/tiled/traits.hpp"

#include <map>
#include <memory>

namespace stockade::tiled {

/// What one tile means to the game.
struct TileMeaning {
    std::optional<Terrain> terrain;
    std::string unknownTerrain; ///< A `terrain` property that names none.
    std::string places;         ///< The kind that stands wherever the tile is painted.
    Traits traits;
    Picture picture;
};

class Tileset {
public:
    explicit Tileset(const Element& tileset);

    [[nodiscard]] const TileMeaning& operator[](Gid id) const;

private:
    TileMeaning plain_;
    std::map<Gid, TileMeaning> described_;
};

/// The tilesets of a map or a template, by the first gid that it gives each.
class Palette {
public:
    void add(Gid first, std::shared_ptr<const Tileset> tileset) { tilesets_[first] = std::move(tileset); }

    /// Refuses, as a fault of `user`, a gid that is in no tileset.
    [[nodiscard]] const TileMeaning& meaning(Gid gid, const Element& user) const;

private:
    std::map<Gid, std::shared_ptr<const Tileset>> tilesets_;
};

} // namespace stockade::tiled
