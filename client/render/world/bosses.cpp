#include "client/render/world/bosses.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/creatures.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

/// A mote that is brightest half way through its life, which runs from 0 to 1.
void paintMote(const DrawContext& context, Vec2 at, float life, float size, Paint paint) {
    context.frame.air.add(context.props.spark, SpriteTransform::scaled(at, size),
                          (paint * (4 * life * (1 - life))).asLight());
}

/// Roots at its feet, and the life of the wood streaming in.
void paintRooting(const DrawContext& context, Vec2 feet, float radius, float seconds) {
    const float grown = std::min(seconds * 3, 1.0F);
    for (const float angle : {0.0F, 180.0F, 25.0F, 155.0F, 55.0F, 125.0F, 90.0F}) {
        const Vec2 out = directionOf(angle);
        const Vec2 lean = directionOf(45 * out.x + 6 * std::sin(context.clock * 5 + angle));
        context.frame.bodies.add(context.props.tendril,
                                 SpriteTransform::along(feet + Vec2{out.x, 0.4F * out.y} * radius, lean, grown),
                                 context.lighting.onCreatureAt(feet));
    }
    for (int mote = 0; mote < 28; ++mote) {
        const auto place = static_cast<float>(mote);
        const float come = std::fmod(context.clock * 0.8F + place * 0.29F, 1.0F);
        const Vec2 at = lerp(feet + directionOf(place * 137.5F) * (6 * radius), feet - Vec2{0, radius}, come);
        paintMote(context, at, come, 1.5F, palette::venom * grown);
    }
}

/// Ripples, or where it passes under land, dust.
void paintWake(const DrawContext& context, const UnitSighting& swimmer, Vec2 feet, float radius) {
    const bool wet = context.scene.grid.terrain(tileAt(swimmer.position)) == Terrain::Water;
    for (const float lag : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const float age = std::fmod(context.clock * 1.2F + lag, 1.0F);
        const Vec2 behind = feet - directionOf(swimmer.facing) * (2 * radius * age);
        const float size = radius * (0.6F + age) / context.props.ring.box.max.x;
        if (wet) {
            context.frame.floor.add(context.props.ring, SpriteTransform::scaled(behind, size, size / 2),
                                    palette::white * (0.7F * (1 - age)));
        } else {
            context.frame.air.add(context.props.puff, SpriteTransform::scaled(behind, 1 + 2 * age),
                                  palette::dust * (0.8F * (1 - age)));
        }
    }
}

/// Fire, sucked from the torch before it into its mouth.
void paintFeeding(const DrawContext& context, const UnitSighting& feeder, Vec2 mouth, float radius) {
    const Vec2 flame = feeder.position + directionOf(feeder.facing) * (radius + tileSize / 2) - Vec2{0, tileSize};
    for (int mote = 0; mote < 14; ++mote) {
        const auto place = static_cast<float>(mote);
        const float gone = std::fmod(context.clock * 1.5F + place / 14, 1.0F);
        const Vec2 swirl = directionOf(place * 137.5F + 360 * gone) * (14 * (1 - gone));
        paintMote(context, lerp(flame, mouth, gone) + swirl, gone, 1.7F, palette::fire);
    }
}

} // namespace

void paintAura(const DrawContext& context, const UnitSighting& boss) {
    const float radius = context.scene.rules[boss.kind].radius;
    const bool furious = boss.health < 1 / 3.0F;
    const Paint paint = furious ? palette::hex : palette::ice;
    const Vec2 feet = feetOf(boss.position, radius);
    context.frame.bodies.add(context.props.halo, SpriteTransform::scaled(feet - Vec2{0, radius * 1.2F}, radius / 8.5F),
                             (paint * 0.6F).asLight());
    for (int mote = 0; mote < 12; ++mote) {
        const auto place = static_cast<float>(mote);
        const float risen = std::fmod(context.clock * (furious ? 0.9F : 0.4F) + place * 0.37F, 1.0F);
        paintMote(context, feet + Vec2{1.3F * std::sin(place * 2.4F), -2.8F * risen} * radius, risen, 0.8F, paint);
    }
}

void paintHabit(const DrawContext& context, const UnitSighting& unit, const Pose& pose, Vec2 head) {
    const float radius = context.scene.rules[unit.kind].radius;
    const Vec2 feet = feetOf(unit.position, radius);
    if (unit.state == State::Root) paintRooting(context, feet, radius, pose.inState);
    if (unit.state == State::Dive) paintWake(context, unit, feet, radius);
    if (unit.state == State::Feed)
        paintFeeding(context, unit, lerp(feet, head, 0.58F) + Vec2{pose.side * radius / 2, 0}, radius);
}

} // namespace stockade
