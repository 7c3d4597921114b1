#include "client/render/world/projectiles.hpp"

#include "client/render/sprites/palette.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float fallShare = 0.4F; ///< Of its warning, for which what is thrown is seen to fall.
constexpr Vec2 fallsFrom{-90, -420};

void paintMark(const Easel& easel, const UnitSighting& mark, const Kind& kind) {
    const Costume& costume = easel.wardrobe[mark.kind];
    const float due = std::clamp(1 - mark.health, 0.0F, 1.0F);
    const Sprite& emblem = *costume.variants.front().still;
    easel.penOn(easel.frame.floor)
        .fill({mark.position, 0, kind.radius}, palette::danger * 0.15F, palette::danger * 0.35F);
    easel.frame.floor.add(emblem, Placing::scaled(mark.position, kind.radius / emblem.size().x),
                          palette::gold * (0.6F * due));
    // The rest is over the crowd, or nobody in one would see it.
    const Pen pen = easel.penOn(easel.frame.air);
    pen.fill({mark.position, 0, kind.radius * due}, palette::danger * 0.05F, palette::danger * 0.45F);
    pen.circle(mark.position, kind.radius, 2.5F, mix(palette::danger, palette::gold, due * due));
    if (costume.falling == nullptr || mark.health >= fallShare) return;
    const float height = mark.health / fallShare;
    easel.castShadow(mark.position, kind.radius * 0.8F * (1 - height));
    easel.frame.air.add(*costume.falling,
                        Placing::along(mark.position + fallsFrom * height, directionOf(200 * height), kind.look.scale),
                        palette::white * std::min(4 * (1 - height), 1.0F));
}

} // namespace

void paintProjectile(const Easel& easel, const UnitSighting& unit) {
    const Kind& kind = easel.scene.rules[unit.kind];
    if (unit.state == State::WindUp) return paintMark(easel, unit, kind);
    const Costume& costume = easel.wardrobe[unit.kind];
    const Vec2 direction = directionOf(unit.facing);
    const Vec2 place = unit.position - Vec2{0, 8};
    const Vec2 aside = perpendicular(direction) * (0.45F * kind.radius);
    const Vec2 tail = place - direction * std::min(kind.speed * 0.13F, 60.0F);
    const Paint streak = mix(costume.remains, palette::white, costume.light ? 0.1F : 0.6F) * 0.7F;
    easel.castShadow(unit.position + Vec2{0, 6}, 3 + std::min(kind.radius, 14.0F) * 0.6F);
    easel.penOn(easel.frame.air)
        .fill({place + aside, place - aside, tail, tail}, {streak, streak, streak * 0, streak * 0});
    if (costume.light)
        easel.frame.air.add(easel.props.halo, Placing::scaled(place, 0.8F), (costume.remains * 0.6F).asLight());
    easel.frame.air.add(*costume.variants.front().still,
                        Placing::along(place, costume.spins ? directionOf(unit.facing + easel.clock * 900) : direction,
                                       kind.look.scale),
                        Paint::of(kind.look.tint));
}

} // namespace stockade
