#pragma once

#include "client/render/batching/frame.hpp"
#include "client/render/batching/pen.hpp"
#include "client/render/effects/lighting.hpp"
#include "client/render/sprites/sprite_sets.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade {

/// What the painters of one frame share.
struct DrawContext {
    const Scene& scene;
    const SpriteSets& spriteSets;
    const Props& props;
    const Lighting& lighting;
    Frame& frame;
    Box view;
    float clock = 0; ///< The animation clock, in seconds.
    float scale = 1; ///< Screen pixels to a world pixel.

    [[nodiscard]] Pen penOn(Mesh& layer) const { return {layer, props.solid}; }
    [[nodiscard]] bool isOwn(const UnitSighting& unit) const {
        return scene.own != nullptr && scene.own->serial == unit.serial;
    }

    /// Adds a body under the given light, with its glowing parts at their full brightness.
    void addLit(Mesh& layer, const SpriteVariant& variant, const Sprite& pose, const SpriteTransform& transform,
                Paint tint, Paint light) const;
    void castShadow(Vec2 feet, float radius) const;
    void showHealth(Vec2 middle, float width, float share, Paint paint) const;
    /// Adds a centred label, moved up (-1) or down (1) until it is clear of others, or left out if it cannot be. It
    /// keeps its size on screen in a small window.
    void addLabel(Label label, float direction) const;
    /// Adds a flame and its halo. Flames of different `phase` flicker out of step.
    void addFlame(Mesh& layer, Vec2 foot, float size, float phase) const;
};

} // namespace stockade
