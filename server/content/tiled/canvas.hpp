#pragma once

#include "server/content/tiled/report.hpp"

namespace stockade::tiled {

/// What a tile or a shape does to the ground under it.
struct Paint {
    std::optional<Terrain> terrain;
    bool walled = false; ///< Rock, whatever is painted over it.
    std::string_view places;

    [[nodiscard]] bool matters() const { return terrain || walled || !places.empty(); }
};

/// From what the tile or shape says and what its layer does. The result refers to both.
[[nodiscard]] Paint paintOf(const Traits& traits, const Layer& layer);

/// A map while it is being read, in tiles of Tiled's plane.
class Canvas {
public:
    Canvas(const Element& map, const LayerPlan& plan, const Limits& limits);

    [[nodiscard]] const TileRange& range() const { return range_; }
    /// The part of the plane that becomes the map. That of an infinite map grows with each tile that is included.
    [[nodiscard]] TileRange bounds() const;
    void include(Tile tile) {
        if (plan_.infinite) included_ = included_.with({tile, tile + Tile{1, 1}});
    }
    /// Call this once all tile layers are painted. Whatever is put on the map later must lie within its bounds.
    void fixBounds();

    /// Counts work on shapes, and refuses the map as a fault of `source` when there is too much.
    void spend(std::size_t tiles, const Element& source);
    /// Calls `visit` with each tile that an outline covers.
    void cover(const Outline& outline, const Element& source, const std::function<void(Tile)>& visit);
    /// Changes the ground, unless a layer above has already done so.
    void paint(Tile tile, const Paint& paint, const Layer& layer);
    [[nodiscard]] Terrain terrain(Tile tile) const;

    /// Remembers that a tile looks blocked, to warn of it if nothing turns out to block it.
    void suspect(Tile tile, std::uint8_t warning) { cellAt(tile).suspicion = warning; }
    /// A number for `suspect`.
    [[nodiscard]] std::uint8_t suspicion(const std::string& warning);

    /// `side` is that of a structure's footprint, and 0 for anything else.
    void place(LevelObject object, Point centre, int side, const Element& source);
    [[nodiscard]] bool isFree(Tile tile) const { return !stopsWalking(tile) && !cellAt(tile).taken; }
    [[nodiscard]] std::vector<LevelObject>& objects() { return objects_; }

    /// Gives the level its ground and objects.
    void finish(Level& level, Report& report);

private:
    struct Cell {
        Terrain terrain : 4 = Terrain::Grass;
        bool walled : 1 = false;
        bool taken : 1 = false; ///< By a structure.
        std::uint8_t level = 0; ///< Of the layer that gave the terrain.
        std::uint8_t suspicion = 0;
    };

    [[nodiscard]] std::size_t indexOf(Tile tile) const;
    [[nodiscard]] Cell& cellAt(Tile tile) { return cells_[indexOf(tile)]; }
    [[nodiscard]] const Cell& cellAt(Tile tile) const { return cells_[indexOf(tile)]; }
    [[nodiscard]] bool stopsWalking(Tile tile) const;

    Element map_;
    const LayerPlan& plan_;
    const Limits& limits_;
    TileRange range_;
    TileRange included_;
    std::vector<Cell> cells_;
    std::vector<LevelObject> objects_;
    Tile origin_; ///< The tile from whose corner the objects' positions are counted.
    std::vector<std::string> suspicions_{""};
    std::size_t covered_ = 0;
};

} // namespace stockade::tiled
