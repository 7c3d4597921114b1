#pragma once

#include "server/content/tiled/project.hpp"
#include "server/content/tiled/tile_data.hpp"

#include <map>
#include <memory>

namespace stockade::tiled {

/// How a tileset draws one of its tiles, in pixels.
struct Picture {
    Point size;
    Point offset;
    Point anchor{0, 1};    ///< The spot that an object's x and y name, in shares of its size from the top left.
    bool fitsGrid = false; ///< On a tile layer it is drawn at the size of the map's tiles.
};

/// What one tile means to the game.
struct TileMeaning {
    Traits own;    ///< What the tile itself says, which is all that an object of another class inherits.
    Traits traits; ///< With what its class, its collision shapes, its terrain set and its tileset add.
    Picture picture;
    std::vector<Outline> shapes; ///< For collision, in shares of the picture's size.
    std::string suggestion;      ///< A name of the tile that suggests blocked ground, such as its image's.

    /// Its collision shapes, or else its whole picture, flipped as a gid says. They are in shares of the picture.
    [[nodiscard]] std::vector<Outline> solidParts(Gid gid) const;
};

class Tileset {
public:
    /// One whose tiles all mean nothing.
    Tileset() = default;
    Tileset(const Element& tileset, const Project& project);

    [[nodiscard]] const TileMeaning& operator[](Gid id) const;

private:
    TileMeaning& describe(Gid id) { return described_.try_emplace(id, plain_).first->second; }
    void readTile(const Element& tile, const Project& project);
    void settleMeanings(const Element& tileset, const Project& project);

    TileMeaning plain_;
    TileMeaning missing_;
    Gid count_ = largestGid; ///< A tile past this that is not described is missing.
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
