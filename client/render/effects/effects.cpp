#include "client/render/effects/effects.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/creatures.hpp"
#include "client/render/world/structures.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float crackingRadius = 32; ///< A blow this wide cracks the ground.
constexpr float fallRate = 520;
constexpr float goldenAngle = 137.5F; ///< Successive turns by this angle spread evenly.
constexpr float stainSeconds = 14;
constexpr float puddleSeconds = 8;
constexpr float rubbleSeconds = 90;
constexpr float stumpSeconds = 3600;

/// How far the burst of a projectile reaches, by the tower that shot it or the weapons that can.
float splashOf(const DrawContext& context, const Cue& impact) {
    if (impact.tower && context.spriteSets[impact.tower->kind].splash > 0)
        return context.spriteSets[impact.tower->kind].splash;
    const Rules& rules = context.scene.rules;
    const KindId projectile = impact.kind;
    float splash = std::max(rules[projectile].radius, context.spriteSets[projectile].splash);
    for (const Weapon& weapon : rules.weapons) {
        if (weapon.hand == Hand::Shoot && weapon.projectile == projectile) splash = std::max(splash, weapon.splash);
    }
    return splash;
}

} // namespace

void Effects::update(const DrawContext& context, std::span<const Cue> cues, float seconds) {
    particles_.advance(seconds);
    for (auto* decals : {&stains_, &ruins_}) {
        for (Decal& decal : *decals) decal.life -= seconds;
        std::erase_if(*decals, [](const Decal& decal) { return decal.life <= 0; });
    }
    const Box near = context.view.grown(3 * tileSize);
    for (const Cue& cue : cues) {
        if (cue.type == Cue::Type::Destroyed || near.contains(cue.position)) react(context, cue);
    }
    while (stains_.size() > maxStains) stains_.pop_front();
    while (ruins_.size() > maxRuins) ruins_.pop_front();
}

void Effects::react(const DrawContext& context, const Cue& cue) {
    const Kind& kind = context.scene.rules[cue.kind];
    const SpriteSet& sprites = context.spriteSets[cue.kind];
    const float breadth = static_cast<float>(kind.side) * tileSize / 2;
    switch (cue.type) {
    case Cue::Type::Strike: return strike(context, cue);
    case Cue::Type::Hurt: return wound(context, cue);
    case Cue::Type::Roar: return shockwave(context, cue.position, sprites.remains, 5 * kind.radius);
    case Cue::Type::FirstWound:
        if (!sprites.wounded) return;
        return particles_.burst({.sprite = &context.props.plate,
                                 .position = cue.position,
                                 .height = 24,
                                 .rise = 130,
                                 .gravity = fallRate,
                                 .spin = 600,
                                 .life = 2.5F},
                                4, 90);
    case Cue::Type::Death: return kill(context, cue);
    case Cue::Type::Impact: return land(context, cue);
    case Cue::Type::Ability: return bless(context, cue);
    case Cue::Type::Root: return shockwave(context, cue.position, sprites.remains, 5 * kind.radius);
    case Cue::Type::Splash: return plunge(context, cue);
    case Cue::Type::Dash: return dust(context, feetOf(cue.position, kind.radius), palette::dust, kind.radius);
    case Cue::Type::Downed: return chips(context, cue.position, sprites.remains, 12);
    case Cue::Type::Revived:
        shockwave(context, cue.position, palette::gold, 44);
        return sparkle(context, cue.position, palette::gold, 14);
    case Cue::Type::Hew: return chips(context, cue.position + directionOf(cue.facing) * 18, palette::stone, 5);
    case Cue::Type::Pinned: return dust(context, cue.position, palette::dust, 2 * kind.radius);
    case Cue::Type::Abducted: return shockwave(context, cue.position, sprites.remains, 50);
    case Cue::Type::Mired: return chips(context, cue.position, palette::night, 3);
    case Cue::Type::Delivered: return deliver(context, cue);
    case Cue::Type::Built: return dust(context, cue.position + Vec2{0, breadth}, palette::dust, breadth);
    case Cue::Type::Improved: return improve(context, cue);
    case Cue::Type::Damaged: return batter(context, cue);
    case Cue::Type::Doused: return dust(context, cue.position - Vec2{0, 28}, Paint::of(0xB4ECFF), 12);
    case Cue::Type::Kindled: return sparkle(context, cue.position - Vec2{0, 20}, palette::fire, 8);
    case Cue::Type::Alarm: return shockwave(context, cue.position, palette::danger, 260);
    case Cue::Type::ErrandWon:
        shockwave(context, cue.position, palette::gold, 140);
        return sparkle(context, cue.position, palette::gold, 30);
    case Cue::Type::Repaired: return sparkle(context, cue.position, palette::health, 1);
    case Cue::Type::Destroyed: return kind.role == Role::Tree ? fellTree(context, cue) : razeBuilding(context, cue);
    default: return;
    }
}

void Effects::strike(const DrawContext& context, const Cue& cue) {
    if (!cue.weapon) return;
    const Weapon& weapon = context.scene.rules[*cue.weapon];
    if (weapon.splash > 0) {
        const Vec2 head = cue.position + directionOf(cue.facing) * (weapon.reach * 0.75F);
        shockwave(context, head, palette::dust, weapon.splash);
        dust(context, head, palette::dust, weapon.splash / 2);
        stains_.push_back(
            {&context.props.fissure, SpriteTransform::scaled(head, weapon.splash / 45), palette::white * 0.5F, 5});
    }
    for (int flame = 0; flame < 7 && weapon.burn > 0; ++flame) {
        const Vec2 outward = directionOf(cue.facing + weapon.arc * random_.between(-0.5F, 0.5F));
        particles_.add({.sprite = &context.props.flame,
                        .position = cue.position + outward * (weapon.reach * 0.8F),
                        .velocity = outward * 40,
                        .height = 4,
                        .rise = 30,
                        .growth = -0.7F,
                        .life = 0.45F,
                        .lightRadius = flame == 0 ? 110.0F : 0});
    }
}

void Effects::wound(const DrawContext& context, const Cue& cue) {
    const float radius = context.scene.rules[cue.kind].radius;
    const Vec2 off = Vec2{random_.between(-1, 1), random_.between(-1, 1)} * (radius / 2);
    chips(context, cue.position, context.spriteSets[cue.kind].remains, 3);
    particles_.add({.sprite = &context.props.spark,
                    .position = cue.position + off,
                    .height = radius,
                    .angle = random_.between(0, 90),
                    .size = 1.3F,
                    .growth = 0.8F,
                    .life = 0.12F});
}

void Effects::kill(const DrawContext& context, const Cue& cue) {
    const Kind& kind = context.scene.rules[cue.kind];
    const SpriteSet& sprites = context.spriteSets[cue.kind];
    const Vec2 feet = feetOf(cue.position, kind.radius);
    const Vec2 ahead = directionOf(cue.facing);
    const float side = ahead.x < 0 ? -1 : 1;
    const float life = 0.25F + kind.radius / 60;
    particles_.add({.sprite = sprites.wounded.value_or(sprites.variants.front()).still,
                    .paint = Paint::of(kind.look.tint),
                    .position = feet,
                    .velocity = ahead * -70,
                    .height = 1,
                    .rise = 90,
                    .gravity = fallRate,
                    .spin = -260 * side,
                    .size = kind.look.scale,
                    .growth = -0.3F,
                    .side = side,
                    .life = life});
    dust(context, cue.position, mix(sprites.remains, palette::white, 0.3F), kind.radius);
    chips(context, cue.position, sprites.remains, static_cast<int>(std::min(kind.radius, 60.0F) / 2));
    if (cue.boss) {
        shockwave(context, cue.position, sprites.remains, 7 * kind.radius);
        particles_.burst({.sprite = &context.props.plate,
                          .position = cue.position,
                          .height = kind.radius,
                          .rise = 300,
                          .gravity = fallRate,
                          .spin = 500,
                          .size = 2,
                          .life = 3},
                         16, 320);
    }
    const float size = kind.radius / random_.between(7, 13);
    stains_.push_back({&context.props.splat, SpriteTransform::scaled(feet, random_.chance(0.5F) ? size : -size, size),
                       mix(sprites.remains, palette::night, 0.5F) * 0.33F, stainSeconds});
}

void Effects::land(const DrawContext& context, const Cue& cue) {
    const SpriteSet& sprites = context.spriteSets[cue.kind];
    const float splash = splashOf(context, cue);
    particles_.add({.sprite = &context.props.spark,
                    .paint = palette::white.asLight(),
                    .position = cue.position,
                    .height = 8,
                    .angle = random_.between(0, 90),
                    .size = 1.2F,
                    .growth = 0.8F,
                    .life = 0.12F});
    chips(context, cue.position, sprites.remains, 2);
    if (splash < 20) return;
    const float full = splash / context.props.ring.box.max.x;
    shockwave(context, cue.position, sprites.remains, splash);
    particles_.add({.sprite = &context.props.halo,
                    .paint = (sprites.remains * 0.7F).asLight(),
                    .position = cue.position,
                    .size = full * 2,
                    .life = 0.45F,
                    .lightRadius = 2.5F * splash,
                    .light = sprites.light.value_or(Paint{})});
    chips(context, cue.position, sprites.remains, 8);
    // Towers shell the same places all night, and scorches would pile up into a blot.
    if (!cue.tower)
        stains_.push_back({&context.props.shadow, SpriteTransform::scaled(cue.position, full * 1.4F),
                           palette::ink * 0.3F, stainSeconds});
    if (sprites.puddles) {
        stains_.push_back({&context.props.splat, SpriteTransform::scaled(cue.position, splash / 10),
                           sprites.remains * 0.7F, puddleSeconds});
        dust(context, cue.position - Vec2{0, 8}, sprites.remains, splash / 2);
    }
    if (context.scene.rules[cue.kind].radius >= crackingRadius && !sprites.puddles) {
        dust(context, cue.position, palette::dust, splash * 0.7F);
        stains_.push_back(
            {&context.props.fissure, SpriteTransform::scaled(cue.position, full), palette::white * 0.6F, stainSeconds});
    }
    if (sprites.burst != nullptr) springUp(*sprites.burst, cue.position, splash);
}

void Effects::bless(const DrawContext& context, const Cue& cue) {
    const SpriteSet& sprites = context.spriteSets[cue.kind];
    const float radius = context.scene.rules[cue.kind].radius;
    const Sprite* emblem = sprites.variants.front().still;
    shockwave(context, cue.position, sprites.remains, radius);
    sparkle(context, cue.position, sprites.remains, 16);
    particles_.add({.sprite = emblem,
                    .paint = (sprites.remains * 0.3F).asLight(),
                    .position = cue.position,
                    .size = 0.6F * radius / emblem->size().x,
                    .growth = 0.3F,
                    .life = 0.8F,
                    .lightRadius = radius,
                    .light = sprites.remains});
    if (sprites.burst != nullptr) springUp(*sprites.burst, cue.position, radius);
}

void Effects::plunge(const DrawContext& context, const Cue& cue) {
    const float radius = context.scene.rules[cue.kind].radius;
    const Paint water = Paint::of(0xB4ECFF);
    shockwave(context, cue.position, water, 3 * radius);
    dust(context, cue.position, water, radius);
    chips(context, cue.position, water, 24);
}

void Effects::springUp(const Sprite& sprite, Vec2 centre, float radius) {
    // From north to south, so that the nearer cover the farther.
    const int count = static_cast<int>(std::min(radius, 100.0F) / 5);
    for (int made = 0; made < count; ++made) {
        const float south = (2 * static_cast<float>(made) + 1) / static_cast<float>(count) - 1;
        const Vec2 off{directionOf(goldenAngle * static_cast<float>(made)).x * std::sqrt(1 - south * south), south};
        particles_.add({.sprite = &sprite,
                        .position = centre + off * (0.85F * radius),
                        .angle = 20 * off.x,
                        .size = random_.between(0.7F, 1.2F),
                        .life = random_.between(0.5F, 0.8F),
                        .springs = true});
    }
}

void Effects::deliver(const DrawContext& context, const Cue& cue) {
    const Sprite* load = context.spriteSets[cue.kind].load;
    particles_.add({.sprite = load != nullptr ? load : &context.props.logs,
                    .position = cue.position,
                    .height = 30,
                    .rise = 40,
                    .life = 0.9F});
    sparkle(context, cue.position, palette::gold, 4);
}

void Effects::batter(const DrawContext& context, const Cue& cue) {
    const Kind& kind = context.scene.rules[cue.kind];
    const SpriteSet& sprites = context.spriteSets[cue.kind];
    if (sprites.flat) return chips(context, cue.position, sprites.remains, 1); // A trap is worn by its own work.
    chips(context, cue.position + Vec2{0, static_cast<float>(kind.side) * tileSize / 4},
          kind.stone > 0 ? palette::stone : palette::wood, 4);
}

void Effects::improve(const DrawContext& context, const Cue& cue) {
    const Kind& kind = context.scene.rules[cue.kind];
    const float top = -context.spriteSets[cue.kind].variants.front().still->box.min.y * kind.look.scale;
    shockwave(context, cue.position + Vec2{0, 8}, palette::gold, 16 + 0.6F * top);
    dust(context, cue.position + Vec2{0, tileSize / 2}, palette::stone, tileSize / 2);
    for (const float share : {0.0F, 0.3F, 0.6F, 0.9F})
        sparkle(context, cue.position - Vec2{0, top * share}, palette::gold, 1 + static_cast<int>(top / 16));
}

void Effects::fellTree(const DrawContext& context, const Cue& cue) {
    const Look& look = context.scene.rules[cue.kind].look;
    const Vec2 foot = cue.position + Vec2{0, 3};
    ruins_.push_back({&context.props.stump, SpriteTransform::scaled(foot, look.scale), palette::white, stumpSeconds});
    particles_.add({.sprite = variantAt(context.spriteSets[cue.kind], tileAt(cue.position)).still,
                    .paint = Paint::of(look.tint),
                    .position = foot,
                    .spin = random_.chance(0.5F) ? 130.0F : -130.0F,
                    .size = look.scale,
                    .life = 0.7F});
    particles_.burst({.sprite = &context.props.chip,
                      .paint = palette::leaf,
                      .position = foot,
                      .height = 30,
                      .gravity = 50,
                      .spin = 300,
                      .size = 1.2F,
                      .life = 1.3F},
                     12, 90);
}

void Effects::razeBuilding(const DrawContext& context, const Cue& cue) {
    const Kind& kind = context.scene.rules[cue.kind];
    if (kind.obstacle == Obstacle::Fixture) {
        chips(context, cue.position, palette::wood, 6);
        return dust(context, cue.position, palette::dust, tileSize / 2);
    }
    Footprint::around(cue.position, kind.side).forEachTile([&](Tile tile) {
        const Vec2 place = centreOf(tile);
        ruins_.push_back({&context.props.rubble, SpriteTransform::scaled(place, random_.chance(0.5F) ? 1 : -1, 1),
                          palette::white, rubbleSeconds});
        dust(context, place, palette::dust, tileSize * 0.7F);
        particles_.burst({.sprite = &context.props.chip,
                          .paint = kind.stone > 0 ? palette::stone : Paint::of(0xB07A43),
                          .position = place,
                          .height = 16,
                          .rise = 190,
                          .gravity = fallRate,
                          .spin = 500,
                          .size = 2,
                          .life = 1.2F},
                         7, 110);
    });
}

void Effects::shockwave(const DrawContext& context, Vec2 from, Paint paint, float radius) {
    particles_.add({.sprite = &context.props.ring,
                    .paint = paint * 0.8F,
                    .position = from,
                    .size = 0.3F * radius / context.props.ring.box.max.x,
                    .growth = 2.4F,
                    .life = 0.2F + radius / 700});
}

void Effects::chips(const DrawContext& context, Vec2 from, Paint paint, int count) {
    particles_.burst({.sprite = &context.props.chip,
                      .paint = paint,
                      .position = from,
                      .height = 10,
                      .rise = 140,
                      .gravity = fallRate,
                      .spin = 700,
                      .life = 0.7F},
                     count, 100);
}

void Effects::dust(const DrawContext& context, Vec2 from, Paint paint, float radius) {
    particles_.burst({.sprite = &context.props.puff,
                      .paint = paint * 0.7F,
                      .position = from,
                      .height = 2,
                      .rise = 22,
                      .spin = 90,
                      .size = 0.3F + std::min(radius, 40.0F) / 30,
                      .growth = 0.7F,
                      .life = 0.55F},
                     3 + static_cast<int>(std::min(radius, 60.0F) / 6), radius * 4.5F);
}

void Effects::sparkle(const DrawContext& context, Vec2 from, Paint paint, int count) {
    particles_.burst({.sprite = &context.props.spark,
                      .paint = paint.asLight(),
                      .position = from,
                      .height = 10,
                      .rise = 55,
                      .spin = 120,
                      .size = 0.9F,
                      .growth = -0.6F,
                      .life = 0.8F},
                     count, 60);
}

void Effects::paint(const DrawContext& context) const {
    const Box near = context.view.grown(2 * tileSize);
    for (const auto* decals : {&stains_, &ruins_}) {
        for (const Decal& decal : *decals) {
            if (!near.contains(decal.transform.origin)) continue;
            context.frame.ground.add(*decal.sprite, decal.transform,
                                     decal.paint * context.lighting.at(decal.transform.origin) *
                                         std::min(decal.life / 4, 1.0F));
        }
    }
    particles_.paint(context);
}

} // namespace stockade
