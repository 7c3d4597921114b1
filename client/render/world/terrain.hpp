#pragma once

#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Paints the terrain, as the top of terrain.cpp explains.
class TerrainPainter {
public:
    explicit TerrainPainter(const Atlas& atlas);

    void paint(const DrawContext& context);

private:
    /// A corner of the quads, near the centre of a tile.
    struct Vertex {
        Vec2 position;
        Paint light;
        Paint turf; ///< `light` times the local shade of the grass.
        Paint haze;
        Terrain terrain = Terrain::Rock;
        int tier = 0; ///< Which terrace of rock it is on, or 0 for none.
    };
    struct Cell;

    void measureRockDepth(const Grid& grid, Box area);
    [[nodiscard]] Cell cellAt(Tile tile) const;
    /// A bit for each corner of a cell that is on that tier or above.
    [[nodiscard]] unsigned risenAt(Tile tile, int tier) const;
    [[nodiscard]] bool buried(Tile tile, int underTier) const;
    void paintLowland(Mesh& mesh, Tile tile) const;
    void paintRock(Mesh& mesh, int tier) const;
    void paintHaze(const DrawContext& context, Tile tile) const;
    void scatterDetail(const DrawContext& context, Tile tile) const;

    const Sprite& grass_;
    const Sprite& dirt_;
    const Sprite& floor_;
    const Sprite& shore_;
    const Sprite& water_;
    const Sprite& cliff_;
    const Sprite& rock_;
    const Sprite& snow_;
    /// Sprites to scatter on each terrain. One that is listed more often appears more often.
    std::array<std::vector<const Sprite*>, 5> details_;
    std::vector<const Sprite*> shallows_;
    std::vector<const Sprite*> summit_;
    TileWindow<int> depths_; ///< Steps from each tile to the nearest that is not rock.
    TileWindow<Vertex> vertices_;
    std::vector<Tile> rocky_; ///< The cells in view that have a corner of rock.
};

} // namespace stockade
