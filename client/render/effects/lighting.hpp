#pragma once

#include "client/render/sprites/paint.hpp"
#include "client/render/world/tile_window.hpp"
#include "shared/world/standing.hpp"

namespace stockade {

inline constexpr Paint firelight{1, 0.84F, 0.6F};
/// The animation clock wraps after this many seconds. A float that grew for days would lose precision.
inline constexpr float clockWraps = 3600;

/// How dark the sky should be: 0 by day, 1 at night, and between as the day runs out.
[[nodiscard]] float darknessOf(const Standing& standing, Tick now);

/// The light on each tile in view.
class Lighting {
public:
    /// Starts a frame with the sky's light alone, under the clouds of that moment.
    void begin(Box view, float darkness, float clock);
    void addLight(Vec2 from, float radius, Paint colour, float strength);
    /// Firelight that reaches as far as towers see by it: nearly even within the radius, and ending there.
    void addLamp(Vec2 from, float radius, float strength);

    [[nodiscard]] float darkness() const { return darkness_; }
    /// The light at the tile's centre.
    [[nodiscard]] Paint on(Tile tile) const { return tiles_[tile]; }
    [[nodiscard]] Paint at(Vec2 point) const;
    /// A colour to add to the ground there. Multiplying alone would leave grass green, in moonlight and firelight
    /// alike.
    [[nodiscard]] Paint hazeOn(Tile tile) const;
    /// Brighter than the ground there, so that creatures stay readable in the dark.
    [[nodiscard]] Paint onCreatureAt(Vec2 point) const { return mix(at(point), Paint{}, 0.62F); }
    /// A little brighter than the ground there.
    [[nodiscard]] Paint onStructureAt(Vec2 point) const { return mix(at(point), Paint{}, 0.18F); }

private:
    void brighten(Tile tile, Paint colour, float strength);

    TileWindow<Paint> tiles_;
    TileWindow<float> lit_; ///< The strength of the brightest light on each tile.
    Box covered_;
    float darkness_ = 0;
};

} // namespace stockade
