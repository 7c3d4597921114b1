#pragma once

#include "client/render/batching/frame.hpp"
#include "client/render/effects/lighting.hpp"
#include "client/render/batching/pen.hpp"
#include "client/render/sprites/sprite_sets.hpp"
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
    float scale = 1; ///< Screen pixels to a world pixel.

    [[nodiscard]] Pen penOn(Mesh& layer) const { return {layer, props.solid}; }
    [[nodiscard]] bool isOwn(const UnitSighting& unit) const {
        return scene.own != nullptr && scene.own->serial == unit.serial;
    }

    /// Adds a body under the given light, with its glowing parts at their full brightness.
    void stand(Mesh& layer, const Outfit& outfit, const Sprite& pose, const Placing& placing, Paint tint,
               Paint light) const;
    void castShadow(Vec2 feet, float radius) const;
    void showHealth(Vec2 middle, float width, float share, Paint paint) const;
    /// Adds a centred label, moved up (-1) or down (1) clear of others. In a thicket of them it is left out.
    /// It does not shrink with the world in a small window.
    void write(Label label, float giveWay) const;
    /// A flame and its halo. Flames of different `phase` flicker out of step.
    void burn(Mesh& layer, Vec2 foot, float size, float phase) const;
};

} // namespace stockade
