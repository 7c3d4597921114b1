#pragma once

#include "client/render/world/animation.hpp"
#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Where a creature's sprite stands: a little south of its centre, so that its body covers its circle.
constexpr Vec2 feetOf(Vec2 position, float radius) { return position + Vec2{0, radius * 0.5F}; }

/// A creature as it is to be drawn at this moment.
struct PosedSprite {
    const SpriteVariant& variant;
    const Sprite& sprite;
    SpriteTransform transform;
    Paint tint;
    Vec2 head; ///< The top of the body, without the bob of the walk.
};

[[nodiscard]] PosedSprite posedSpriteOf(const DrawContext& context, const UnitSighting& unit, const Pose& pose);
/// Paints the body alone: lit, in its player's colour, and flashing if it was just hit.
void paintPosedSprite(const DrawContext& context, Mesh& layer, const UnitSighting& unit, const Pose& pose,
                      const PosedSprite& body);

/// Paints a creature's shadow, body and status effects. Gives the position of its head.
Vec2 paintBody(const DrawContext& context, const UnitSighting& unit, const Pose& pose);

/// Paints a monster, a dummy, or a unit of an unknown role.
void paintCreature(const DrawContext& context, const UnitSighting& unit, const Pose& pose);

} // namespace stockade
