#include "client/render/world/projectiles.hpp"

#include "client/render/sprites/palette.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float fallShare = 0.4F; ///< The last share of a warning, in which the thrown object is seen to fall.
constexpr float level = 8;        ///< The height at which a shot flies.
constexpr Vec2 fallsFrom{-90, -420};

void paintMark(const DrawContext& context, const UnitSighting& mark, const Kind& kind) {
    const SpriteSet& sprites = context.spriteSets[mark.kind];
    const float due = std::clamp(1 - mark.health, 0.0F, 1.0F);
    const Sprite& emblem = *sprites.variants.front().still;
    context.penOn(context.frame.floor)
        .fill({mark.position, 0, kind.radius}, palette::danger * 0.15F, palette::danger * 0.35F);
    context.frame.floor.add(emblem, SpriteTransform::scaled(mark.position, kind.radius / emblem.size().x),
                            (sprites.puddles ? sprites.remains : palette::gold) * (0.6F * due));
    // The rest is drawn above the units, so that a crowd does not hide it.
    const Pen pen = context.penOn(context.frame.air);
    pen.fill({mark.position, 0, kind.radius * due}, palette::danger * 0.05F, palette::danger * 0.45F);
    pen.circle(mark.position, kind.radius, 2.5F, mix(palette::danger, palette::gold, due * due));
    if (sprites.falling == nullptr || mark.health >= fallShare) return;
    const float height = mark.health / fallShare;
    context.castShadow(mark.position, kind.radius * 0.8F * (1 - height));
    context.frame.air.add(
        *sprites.falling,
        SpriteTransform::along(mark.position + fallsFrom * height, directionOf(200 * height), kind.look.scale),
        palette::white * std::min(4 * (1 - height), 1.0F));
}

/// A player's ability spreads out from them in its own colour. Red is kept for what hurts.
void paintAbility(const DrawContext& context, const UnitSighting& area, const Kind& kind) {
    const SpriteSet& sprites = context.spriteSets[area.kind];
    const float left = std::clamp(area.health, 0.0F, 1.0F);
    const float radius = kind.radius * (1 - 0.9F * left * left);
    const Sprite& emblem = *sprites.variants.front().still;
    context.penOn(context.frame.floor)
        .fill({area.position, 0, radius}, sprites.remains * 0.04F, sprites.remains * 0.3F);
    context.frame.floor.add(emblem, SpriteTransform::scaled(area.position, 0.6F * radius / emblem.size().x),
                            sprites.remains * 0.6F);
    context.penOn(context.frame.air).circle(area.position, radius, 3, mix(sprites.remains, palette::white, 0.5F));
}

/// How high a shot is drawn when it is at a place. One from a tower comes down from its top, in an arc if it tumbles.
float heightAt(const DrawContext& context, const UnitSighting& unit, const Pose& pose, Vec2 place) {
    if (!pose.towerShot) return level;
    const auto& [from, tower, span] = *pose.towerShot;
    const float top =
        -context.spriteSets[tower].variants.front().still->box.min.y * context.scene.rules[tower].look.scale;
    const float flown = std::min(distance(from, place) / span, 1.0F);
    const float arc = context.spriteSets[unit.kind].spins ? span * flown * (1 - flown) : 0;
    return std::lerp(0.62F * top, level, flown) + arc;
}

} // namespace

void paintProjectile(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Kind& kind = context.scene.rules[unit.kind];
    if (unit.state == State::WindUp && unit.player != PlayerId::None) return paintAbility(context, unit, kind);
    if (unit.state == State::WindUp) return paintMark(context, unit, kind);
    const SpriteSet& sprites = context.spriteSets[unit.kind];
    const Vec2 ahead = directionOf(unit.facing);
    const float height = heightAt(context, unit, pose, unit.position);
    const Vec2 direction = normalised(ahead + Vec2{0, height - heightAt(context, unit, pose, unit.position + ahead)});
    const Vec2 place = unit.position - Vec2{0, height};
    const Vec2 aside = perpendicular(direction) * (0.45F * kind.radius);
    const Vec2 tail = place - direction * std::min(kind.speed * 0.13F, 60.0F);
    const Paint streak = mix(sprites.remains, palette::white, sprites.light ? 0.1F : 0.6F) * 0.7F;
    context.castShadow(unit.position + Vec2{0, 6}, 3 + std::min(kind.radius, 14.0F) * 0.6F);
    context.penOn(context.frame.air)
        .fill({place + aside, place - aside, tail, tail}, {streak, streak, streak * 0, streak * 0});
    if (sprites.light)
        context.frame.air.add(context.props.halo, SpriteTransform::scaled(place, 0.8F),
                              (sprites.remains * 0.6F).asLight());
    context.frame.air.add(
        *sprites.variants.front().still,
        SpriteTransform::along(place, sprites.spins ? directionOf(unit.facing + context.clock * 900) : direction,
                               kind.look.scale),
        Paint::of(kind.look.tint));
}

} // namespace stockade
