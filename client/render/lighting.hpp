#pragma once

#include "client/render/paint.hpp"
#include "client/render/tile_window.hpp"
#include "shared/world/standing.hpp"

namespace stockade {

inline constexpr Paint firelight{1, 0.78F, 0.5F};

/// How dark the sky should be: 0 by day, 1 at night, and between as the day runs out.
[[nodiscard]] float darknessOf(const Standing& standing, Tick now);

/// The light on each tile in view. It is multiplied into vertices, so the night costs no pass over the screen.
class Lighting {
public:
    /// Starts a frame with the sky's light alone.
    void begin(Box view, float darkness);
    void shine(Vec2 from, float radius, Paint colour, float strength);

    [[nodiscard]] float darkness() const { return darkness_; }
    /// At the tile's centre.
    [[nodiscard]] Paint on(Tile tile) const { return tiles_[tile]; }
    [[nodiscard]] Paint at(Vec2 point) const;
    /// Brighter than the ground there, so that creatures stay readable in the dark.
    [[nodiscard]] Paint onCreatureAt(Vec2 point) const { return mix(at(point), Paint{}, 0.42F); }

private:
    TileWindow<Paint> tiles_;
    Box covered_;
    float darkness_ = 0;
};

} // namespace stockade
