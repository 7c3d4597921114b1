#include "client/render/creatures.hpp"

#include "client/render/palette.hpp"
#include "shared/math/angle.hpp"

#include <numbers>

namespace stockade {
namespace {

constexpr float flashSeconds = 0.14F;
constexpr float lungeSeconds = 0.22F;
constexpr float flightHeight = 12;

float fadingAfter(float since, float seconds) { return std::max(1 - since / seconds, 0.0F); }

const Outfit& outfitOf(const Costume& costume, const UnitSighting& unit) {
    if (costume.bare && unit.health < 1) return *costume.bare;
    if (costume.back && std::abs(turnBetween(270, unit.facing)) < 40) return *costume.back;
    return costume.variants[rowOf(unit.serial) % costume.variants.size()];
}

/// The walk, the breath, the lunge and the flinch, as one stretch and lean of the sprite.
Placing bearingOf(const Easel& easel, const UnitSighting& unit, const Pose& pose, const Kind& kind) {
    const float swing = std::sin(pose.stride * std::numbers::pi_v<float>) * pose.pace;
    const auto phase = static_cast<float>(rowOf(unit.serial) % 64);
    Vec2 feet = feetOf(unit.position, kind.radius);
    float lean = 0.05F * swing + 0.06F * pose.pace * pose.side;
    float height = 1 - 0.16F * fadingAfter(pose.sinceHurt, flashSeconds);
    if (kind.flies) {
        feet.y -= flightHeight + 3 * std::sin(easel.clock * 4 + phase);
    } else if (pose.pace > 0) {
        feet.y -= 2 * std::abs(swing);
    } else {
        height += 0.02F * std::sin(easel.clock * 3 + phase);
    }
    if (const float lunge = fadingAfter(pose.sinceAttack, lungeSeconds); lunge > 0) {
        const float reach = pose.shot ? -0.3F : kind.role == Role::Monster ? 0.7F : 0.25F;
        feet += directionOf(unit.facing) * (std::min(kind.radius, 20.0F) * reach * lunge);
        lean += 0.35F * reach * lunge * pose.side;
    }
    if (unit.state == State::WindUp || unit.state == State::Summon) {
        const float drawn = std::min(pose.inState * 3, 1.0F);
        lean -= (0.18F + 0.02F * std::sin(easel.clock * 50)) * drawn * pose.side;
        height += 0.08F * drawn;
    }
    if (unit.state == State::Dash || unit.state == State::Charge || unit.state == State::Dodge)
        lean += 0.25F * pose.side;
    if (unit.state == State::Stunned) lean += 0.1F * std::sin(easel.clock * 5);
    const float scale = kind.look.scale;
    if (unit.state == State::Down) return {feet + Vec2{14 * scale, -5}, {0, -scale}, {scale, 0}};
    return {feet, {pose.side * scale * (2 - height), 0}, Vec2{-lean, height} * scale};
}

void paintAilments(const Easel& easel, const UnitSighting& unit, Vec2 feet, Vec2 head, float radius) {
    if (unit.has(Mark::Burning)) {
        const auto phase = static_cast<float>(rowOf(unit.serial) % 64);
        easel.burn(easel.frame.bodies, lerp(feet, head, 0.3F) - Vec2{radius * 0.4F, 0}, 0.5F + radius / 30, phase);
        easel.burn(easel.frame.bodies, lerp(feet, head, 0.5F) + Vec2{radius * 0.3F, 0}, 0.4F + radius / 40, phase + 2);
    }
    if (unit.has(Mark::Slowed)) {
        const float scale = radius / 26;
        easel.frame.floor.add(easel.props.ring, Placing::scaled(feet, scale, scale * 0.55F), palette::ice);
    }
    if (unit.state != State::Stunned) return;
    for (const float turn : {0.0F, 120.0F, 240.0F}) {
        const Vec2 round = directionOf(easel.clock * 240 + turn) * radius * 0.6F;
        easel.frame.air.add(easel.props.spark, {head + Vec2{round.x, round.y * 0.3F}}, palette::gold);
    }
}

void paintMark(const Easel& easel, const UnitSighting& mark, const Kind& kind) {
    const Pen pen = easel.penOn(easel.frame.floor);
    const float due = std::clamp(1 - mark.health, 0.0F, 1.0F);
    pen.fill({mark.position, 0, kind.radius}, palette::danger * 0.1F, palette::danger * 0.3F);
    pen.fill({mark.position, 0, kind.radius * due}, palette::danger * 0.15F, palette::danger * 0.55F);
    const Sprite& emblem = *easel.wardrobe[mark.kind].variants.front().still;
    easel.frame.floor.add(emblem, Placing::scaled(mark.position, kind.radius / emblem.size().x), palette::gold * (0.6F * due));
    // The rim is over the crowd, or nobody in one would see it.
    easel.penOn(easel.frame.air).circle(mark.position, kind.radius, 2.5F, mix(palette::danger, palette::gold, due * due));
}

} // namespace

Vec2 paintBody(const Easel& easel, const UnitSighting& unit, const Pose& pose) {
    const Kind& kind = easel.scene.rules[unit.kind];
    const Outfit& outfit = outfitOf(easel.wardrobe[unit.kind], unit);
    const bool footUp = pose.pace > 0.5F && std::abs(pose.stride - std::floor(pose.stride) - 0.5F) < 0.33F;
    const Sprite& sprite = footUp ? *outfit.steps[pose.stride < 1 ? 0 : 1] : *outfit.still;
    const Placing placing = bearingOf(easel, unit, pose, kind);
    const Vec2 feet = feetOf(unit.position, kind.radius);
    Paint tint = Paint::of(kind.look.tint);
    if (unit.has(Mark::Slowed)) tint = tint * Paint{0.6F, 0.9F, 1};
    if (unit.state == State::Away) tint = tint * 0.4F;
    const Paint light = easel.lighting.onCreatureAt(unit.position);

    easel.castShadow(feet, kind.radius * (kind.flies ? 0.9F : 1.25F));
    easel.stand(outfit, sprite, placing, tint, light);
    if (outfit.team != nullptr)
        easel.frame.bodies.add(*outfit.team, placing, (paintOf(unit.player) * tint.alpha).asLight());
    if (const float flash = fadingAfter(pose.sinceHurt, flashSeconds); flash > 0) {
        const Paint glare = ((kind.role == Role::Monster ? palette::white : palette::danger) * flash).asLight();
        for (int coat = 0; coat < 2; ++coat) easel.frame.bodies.add(sprite, placing, glare);
    }
    const float height = unit.state == State::Down ? 20 : -sprite.box.min.y * kind.look.scale;
    const Vec2 head = feet - Vec2{0, height + (kind.flies ? flightHeight : 0)};
    paintAilments(easel, unit, feet, head, kind.radius);
    return head;
}

void paintCreature(const Easel& easel, const UnitSighting& unit, const Pose& pose) {
    const Kind& kind = easel.scene.rules[unit.kind];
    const Vec2 head = paintBody(easel, unit, pose);
    if (unit.health < 1) easel.showHealth(head - Vec2{0, 2}, 2 * kind.radius, unit.health, palette::danger);
    const bool roused = unit.state == State::Aggro || unit.state == State::WindUp;
    if (roused && pose.inState < 0.6F) easel.frame.signs.add(easel.props.alarm, {head - Vec2{0, 6}}, palette::danger);
}

void paintProjectile(const Easel& easel, const UnitSighting& unit) {
    const Kind& kind = easel.scene.rules[unit.kind];
    if (unit.state == State::WindUp) return paintMark(easel, unit, kind);
    const Costume& costume = easel.wardrobe[unit.kind];
    const Vec2 direction = directionOf(unit.facing);
    const Vec2 place = unit.position - Vec2{0, 8};
    const Vec2 aside = perpendicular(direction) * 1.6F;
    const Vec2 tail = place - direction * std::min(kind.speed * 0.09F, 44.0F);
    const Paint streak = mix(costume.remains, palette::white, 0.4F) * 0.55F;
    easel.castShadow(unit.position + Vec2{0, 6}, 3 + std::min(kind.radius, 14.0F) * 0.6F);
    easel.penOn(easel.frame.air).fill({place + aside, place - aside, tail, tail}, {streak, streak, streak * 0, streak * 0});
    easel.frame.air.add(*costume.variants.front().still, Placing::along(place, direction, kind.look.scale),
                        Paint::of(kind.look.tint));
}

} // namespace stockade
