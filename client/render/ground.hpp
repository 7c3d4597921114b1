#pragma once

#include "client/render/easel.hpp"

namespace stockade {

/// Paints the terrain. Each quad lies between the centres of four tiles, and takes the cell of a terrain's sheet that
/// shows which of the four are of that terrain, so edges round off and blend.
class Ground {
public:
    explicit Ground(const Atlas& atlas);

    void paint(const Easel& easel);

private:
    /// The centre of a tile.
    struct Knot {
        Vec2 position;
        Paint light;
        Paint turf; ///< The light, and the patches of the grass.
        Terrain terrain = Terrain::Rock;
    };
    struct Cell;

    [[nodiscard]] Cell cellAt(Tile tile) const;
    void paintLowland(Mesh& mesh, Tile tile) const;
    void paintRock(Mesh& mesh, Box area) const;
    void scatterDetail(const Easel& easel, Tile tile) const;

    const Sprite& grass_;
    const Sprite& dirt_;
    const Sprite& floor_;
    const Sprite& shore_;
    const Sprite& water_;
    const Sprite& cliff_;
    const Sprite& rock_;
    std::array<std::vector<const Sprite*>, 5> details_; ///< By terrain; repeats are more common.
    const Sprite& lily_;
    TileWindow<Knot> knots_;
};

} // namespace stockade
