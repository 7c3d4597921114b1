#pragma once

#include "client/render/frame.hpp"
#include "client/render/lighting.hpp"
#include "client/render/pen.hpp"
#include "client/render/wardrobe.hpp"
#include "shared/world/scene.hpp"

namespace stockade {

/// What the painters of one frame share.
struct Easel {
    const Scene& scene;
    const Wardrobe& wardrobe;
    const Props& props;
    const Lighting& lighting;
    Frame& frame;
    Box view;
    float clock = 0; ///< Seconds, for what sways and flickers.

    [[nodiscard]] Pen penOn(Mesh& layer) const { return {layer, props.solid}; }

    /// Adds a body under the given light, with its glowing parts at their full brightness.
    void stand(const Outfit& outfit, const Sprite& pose, const Placing& placing, Paint tint, Paint light) const;
    void castShadow(Vec2 feet, float radius) const;
    void showHealth(Vec2 middle, float width, float share, Paint paint) const;
    /// A flame and its halo. Flames of different `phase` flicker out of step.
    void burn(Mesh& layer, Vec2 foot, float size, float phase) const;
};

} // namespace stockade
