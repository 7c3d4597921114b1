#pragma once

#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Paints the terrain. Each quad lies between the centres of four tiles, and takes the cell of a terrain's sheet that
/// shows which of the four are of that terrain, so edges round off and blend.
class TerrainPainter {
public:
    explicit TerrainPainter(const Atlas& atlas);

    void paint(const DrawContext& context);

private:
    /// The centre of a tile.
    struct Vertex {
        Vec2 position;
        Paint light;
        Paint turf; ///< The light, and the patches of the grass.
        Paint haze;
        Terrain terrain = Terrain::Rock;
        int tier = 0; ///< Rock rises in terraces, the deeper into it the higher.
    };
    struct Cell;

    void measureRockDepth(const Grid& grid, Box area);
    [[nodiscard]] Cell cellAt(Tile tile) const;
    /// The corners of a cell that are at least that high.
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
    std::array<std::vector<const Sprite*>, 5> details_; ///< By terrain; repeats are more common.
    std::vector<const Sprite*> shallows_;
    std::vector<const Sprite*> summit_;
    TileWindow<int> depths_; ///< Steps from each tile to the nearest that is not rock.
    TileWindow<Vertex> vertices_;
    std::vector<Tile> rocky_; ///< The cells in view that have a corner of rock.
};

} // namespace stockade
