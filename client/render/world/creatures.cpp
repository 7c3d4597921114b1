#include "client/render/world/creatures.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/bosses.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <numbers>

namespace stockade {
namespace {

constexpr float flashSeconds = 0.11F;
constexpr float lungeSeconds = 0.22F;

/// A flier that carries a villager is high enough to lift them off the ground.
float flightHeightOf(const UnitSighting& unit) { return unit.has(UnitFlag::Carrying) ? 40 : 12; }

bool liesDown(const UnitSighting& unit) { return unit.state == State::Down || unit.state == State::Pinned; }

float fadingAfter(float since, float seconds) { return std::max(1 - since / seconds, 0.0F); }

/// A player's are those of their role.
const SpriteSet& spritesOf(const DrawContext& context, const UnitSighting& unit) {
    if (unit.player == PlayerId::None) return context.spriteSets[unit.kind];
    const auto entry = std::ranges::find(context.scene.roster, unit.player, &RosterEntry::id);
    const bool hasRole = entry != context.scene.roster.end() && entry->role;
    const SpriteSet* dressed = hasRole ? context.spriteSets.dressedAs(*entry->role) : nullptr;
    return dressed != nullptr ? *dressed : context.spriteSets[unit.kind];
}

const SpriteVariant& variantOf(const SpriteSet& sprites, const UnitSighting& unit) {
    STOCKADE_HOT_ASSERT(!sprites.variants.empty());
    if (sprites.dived && unit.state == State::Dive) return *sprites.dived;
    if (sprites.wounded && unit.health < 1) return *sprites.wounded;
    if (sprites.back && std::abs(turnBetween(270, unit.facing)) < 40) return *sprites.back;
    return sprites.variants[rowOf(unit.serial) % sprites.variants.size()];
}

/// Animates walking, breathing, lunging and flinching by stretching and leaning the sprite.
SpriteTransform transformOf(const DrawContext& context, const UnitSighting& unit, const Pose& pose, const Kind& kind) {
    const float swing = std::sin(pose.stride * std::numbers::pi_v<float>) * pose.pace;
    const auto phase = static_cast<float>(rowOf(unit.serial) % 64);
    Vec2 feet = feetOf(unit.position, kind.radius);
    float lean = 0.05F * swing + 0.06F * pose.pace * pose.side;
    float height = 1 - 0.16F * fadingAfter(pose.sinceHurt, flashSeconds);
    if (kind.flies) {
        feet.y -= flightHeightOf(unit) + 3 * std::sin(context.clock * 4 + phase);
    } else if (pose.pace > 0) {
        feet.y -= 2 * std::abs(swing);
    } else {
        height += 0.02F * std::sin(context.clock * 3 + phase);
    }
    if (const float lunge = fadingAfter(pose.sinceAttack, lungeSeconds); lunge > 0) {
        const float reach = pose.shot ? -0.3F : kind.role == Role::Monster ? 0.7F : 0.25F;
        feet += directionOf(pose.aim) * (std::min(kind.radius, 20.0F) * reach * lunge);
        lean += 0.35F * reach * lunge * pose.side;
    }
    if (unit.state == State::WindUp || unit.state == State::Summon) {
        const float drawn = std::min(pose.inState * 3, 1.0F);
        lean -= (0.18F + 0.02F * std::sin(context.clock * 50)) * drawn * pose.side;
        height += 0.08F * drawn;
    }
    if (unit.state == State::Dash || unit.state == State::Charge || unit.state == State::Dodge ||
        unit.state == State::Report)
        lean += 0.25F * pose.side;
    if (unit.state == State::Stalk || unit.state == State::Circle || unit.state == State::Probe) height -= 0.12F;
    if (unit.state == State::Pin) { // It stands on its victim, and worries them.
        feet += directionOf(unit.facing) * kind.radius - Vec2{0, 7};
        lean += (0.2F + 0.12F * std::sin(context.clock * 24)) * pose.side;
    }
    if (unit.state == State::Lured || unit.state == State::Feed) lean += 0.14F * pose.side;
    if (unit.state == State::Stunned) lean += 0.1F * std::sin(context.clock * 5);
    // Monsters vary a little in size, so that a horde does not look like a repeating pattern.
    const float scale =
        kind.look.scale * (kind.role == Role::Monster ? 0.94F + 0.02F * static_cast<float>(rowOf(unit.serial) % 7) : 1);
    if (liesDown(unit)) {
        const float writhe = unit.state == State::Pinned ? 9 * std::sin(context.clock * 17) : 0;
        return SpriteTransform::along(feet + Vec2{14 * scale, -5}, directionOf(writhe - 90), scale);
    }
    const float risen = unit.state == State::Surface ? std::min(0.3F + 1.2F * pose.inState, 1.0F) : 1;
    return {feet, {pose.side * scale * (2 - height), 0}, Vec2{-lean, height * risen} * scale};
}

void paintStatusEffects(const DrawContext& context, const UnitSighting& unit, const Pose& pose, Vec2 head,
                        float radius) {
    const Vec2 feet = feetOf(unit.position, radius);
    if (unit.has(UnitFlag::Burning)) {
        const auto phase = static_cast<float>(rowOf(unit.serial) % 64);
        context.addFlame(context.frame.bodies, lerp(feet, head, 0.3F) - Vec2{radius * 0.4F, 0}, 0.5F + radius / 30,
                         phase);
        context.addFlame(context.frame.bodies, lerp(feet, head, 0.5F) + Vec2{radius * 0.3F, 0}, 0.4F + radius / 40,
                         phase + 2);
    }
    if (pose.mired) {
        context.frame.bodies.add(context.props.splat,
                                 SpriteTransform::scaled(feet - Vec2{0, 1}, radius / 8.5F, radius / 13),
                                 palette::night);
    } else if (unit.has(UnitFlag::Slowed)) {
        context.frame.bodies.add(context.props.frost, SpriteTransform::scaled(feet, radius / 11), palette::white);
    }
    if (unit.state != State::Stunned) return;
    for (const float turn : {0.0F, 120.0F, 240.0F}) {
        const Vec2 round = directionOf(context.clock * 240 + turn) * radius * 0.6F;
        context.frame.air.add(
            context.props.spark,
            SpriteTransform::scaled(head + Vec2{round.x, round.y * 0.3F}, std::max(radius / 22, 1.0F)), palette::gold);
    }
}

/// A hunter's target on a monster, and a warden's shield round anyone else.
void paintMarked(const DrawContext& context, const UnitSighting& unit, Vec2 head) {
    const Kind& kind = context.scene.rules[unit.kind];
    const Vec2 feet = feetOf(unit.position, kind.radius);
    const Vec2 middle = lerp(feet, head, 0.5F);
    const float pulse = std::sin(context.clock * 6);
    if (kind.role == Role::Monster) {
        const float size = (0.35F + kind.radius / 36) * (1 + 0.06F * pulse);
        context.frame.air.add(context.props.target,
                              SpriteTransform::along(middle, directionOf(context.clock * 60), size),
                              palette::white * 0.85F);
    } else {
        context.frame.air.add(context.props.ward, SpriteTransform::scaled(middle, (distance(feet, head) + 12) / 48),
                              Paint::of(0x9CC4FF) * (0.8F + 0.15F * pulse));
    }
}

/// The villager who hangs from a wisp, kicking.
void paintCaptive(const DrawContext& context, const UnitSighting& wisp, const Pose& pose) {
    const Vec2 grip = posedSpriteOf(context, wisp, pose).transform.origin - Vec2{0, 5};
    SpriteTransform hanging = SpriteTransform::along(grip, directionOf(14 * std::sin(context.clock * 9)));
    hanging.origin = hanging({0, -context.props.captive.box.min.y});
    context.frame.bodies.add(context.props.captive, hanging, context.lighting.onCreatureAt(wisp.position));
    context.frame.signs.add(context.props.alarm, {grip + Vec2{17 + std::sin(context.clock * 30), 14}}, palette::white);
}

/// The cold that a wisp breathes at a torch.
void paintBreath(const DrawContext& context, const UnitSighting& wisp, Vec2 head) {
    for (const float lag : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const float age = std::fmod(context.clock * 2 + lag, 1.0F);
        const Vec2 place = head + Vec2{0, 22} + directionOf(wisp.facing + 14 * std::sin(lag * 9)) * (8 + 26 * age);
        context.frame.air.add(context.props.puff, SpriteTransform::scaled(place, 0.3F + 0.5F * age),
                              Paint::of(0xB4ECFF) * (0.8F * (1 - age)));
    }
}

/// An eye over a scout: faint while it looks, and throbbing once it has something to tell.
void paintSpying(const DrawContext& context, const UnitSighting& scout, Vec2 head) {
    const bool telling = scout.state == State::Report;
    const float size = telling ? 0.7F + 0.08F * std::sin(context.clock * 12) : 0.5F;
    context.frame.signs.add(context.props.eye, SpriteTransform::scaled(head - Vec2{0, 13}, size),
                            palette::white * (telling ? 1 : 0.8F));
    if (!telling) return;
    const float pulse = std::fmod(context.clock * 1.5F, 1.0F);
    context.penOn(context.frame.signs).circle(head - Vec2{0, 13}, 10 + 16 * pulse, 2, palette::hex * (1 - pulse));
}

} // namespace

PosedSprite posedSpriteOf(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Kind& kind = context.scene.rules[unit.kind];
    const SpriteVariant& variant = variantOf(spritesOf(context, unit), unit);
    const bool footUp = pose.pace > 0.5F && std::abs(pose.stride - std::floor(pose.stride) - 0.5F) < 0.33F;
    Paint tint = Paint::of(kind.look.tint);
    if (unit.has(UnitFlag::Slowed)) tint = tint * (pose.mired ? Paint{0.72F, 0.68F, 0.7F} : Paint{0.82F, 0.95F, 1});
    if (unit.state == State::Away) tint = tint * 0.4F;
    const float height = liesDown(unit) ? 20 : -variant.still->box.min.y * kind.look.scale;
    return {variant, footUp ? *variant.steps[pose.stride < 1 ? 0 : 1] : *variant.still,
            transformOf(context, unit, pose, kind), tint,
            feetOf(unit.position, kind.radius) - Vec2{0, height + (kind.flies ? flightHeightOf(unit) : 0)}};
}

void paintPosedSprite(const DrawContext& context, Mesh& layer, const UnitSighting& unit, const Pose& pose,
                      const PosedSprite& body) {
    const Role role = context.scene.rules[unit.kind].role;
    context.addLit(layer, body.variant, body.sprite, body.transform, body.tint,
                   role == Role::Player ? Paint{} : context.lighting.onCreatureAt(unit.position));
    if (body.variant.team != nullptr)
        layer.add(*body.variant.team, body.transform, (paintOf(unit.player) * body.tint.alpha).asLight());
    const float flash = fadingAfter(pose.sinceHurt, flashSeconds) * body.tint.alpha;
    if (flash <= 0) return;
    // Large creatures are hit constantly, so they flash more weakly.
    const float strength = std::clamp(1.4F - context.scene.rules[unit.kind].radius / 16, 0.25F, 1.0F);
    const Paint glare = (role == Role::Monster ? palette::white : palette::danger) * (strength * flash);
    for (int coat = 0; coat < 2; ++coat) layer.add(body.sprite, body.transform, glare.asLight());
}

Vec2 paintBody(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Kind& kind = context.scene.rules[unit.kind];
    const PosedSprite body = posedSpriteOf(context, unit, pose);
    const Vec2 feet = feetOf(unit.position, kind.radius);
    context.castShadow(feet, kind.radius * (kind.flies ? 0.9F : 1.25F));
    paintPosedSprite(context, context.frame.bodies, unit, pose, body);
    paintStatusEffects(context, unit, pose, body.head, kind.radius);
    if (unit.has(UnitFlag::Marked)) paintMarked(context, unit, body.head);
    return body.head;
}

void paintCreature(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Kind& kind = context.scene.rules[unit.kind];
    if (unit.has(UnitFlag::Boss) && unit.state != State::Dive) paintAura(context, unit);
    if (kind.flies && unit.has(UnitFlag::Carrying)) paintCaptive(context, unit, pose);
    const Vec2 head = paintBody(context, unit, pose);
    paintHabit(context, unit, pose, head);
    if (unit.state == State::Douse && pose.pace < 0.5F) paintBreath(context, unit, head);
    if (unit.state == State::Probe || unit.state == State::Report) paintSpying(context, unit, head);
    if (unit.has(UnitFlag::Boss)) context.addLabel({kind.title, head - Vec2{0, 9}, Paint::of(0xB4ECFF), 14}, -1);
    if (unit.health < 1) context.showHealth(head - Vec2{0, 2}, 2 * kind.radius, unit.health, palette::danger);
    const bool roused = unit.state == State::Aggro || unit.state == State::WindUp;
    if (roused && pose.inState < 0.6F)
        context.frame.signs.add(context.props.alarm, {head - Vec2{0, 6}}, palette::danger);
}

} // namespace stockade
