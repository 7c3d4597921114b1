#include "client/render/world/people.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/creatures.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float swingSeconds = 0.16F;
constexpr float trailSeconds = 0.24F;
constexpr float aimSeconds = 0.7F; ///< How long a bow stays raised after a shot.
constexpr float thrustArc = 40;    ///< A blow narrower than this is a thrust.
constexpr float slashArc = 150;
constexpr Vec2 handHeight{0, -7};

/// How much of a swing is done, from 0 to 1, easing out.
float swungAfter(float seconds) {
    const float left = std::max(1 - seconds / swingSeconds, 0.0F);
    return 1 - left * left;
}

/// Places a held item at an angle. It is mirrored when facing west, so that its edge stays underneath.
SpriteTransform inHand(Vec2 hand, float angle, float reach, float side) {
    const Vec2 direction = directionOf(angle);
    return {hand + direction * reach, direction, perpendicular(direction) * side};
}

/// Mirrors an angle for a unit that faces west.
float onSide(float angle, float side) { return side > 0 ? angle : 180 - angle; }

/// Places a hatchet, which is raised slowly and brought down fast as `stroke` goes from 0 to 1.
SpriteTransform hatchetAt(Vec2 position, float stroke, float side) {
    const float angle = stroke < 0.8F ? 15 - 140 * stroke / 0.8F : -125 + 140 * (stroke - 0.8F) / 0.2F;
    return inHand(position + handHeight + Vec2{5 * side, 0}, onSide(angle, side), 2, side);
}

struct Swing {
    float from = 0;
    float sweep = 0;
};

/// The arc to draw. A weapon that reaches all round but hits only one or two targets is drawn as a slash.
Swing swingOf(const Weapon& weapon, const Pose& pose) {
    const float arc = weapon.arc >= 360 && weapon.targets <= 2 ? slashArc : weapon.arc;
    const float sweep = pose.backhand ? -arc : arc;
    return {pose.aim - sweep / 2, sweep};
}

/// A crescent as wide and as far as the blow reaches, with a bright edge, thinning toward its tail.
void paintTrail(const DrawContext& context, const UnitSighting& unit, const Pose& pose, const Weapon& weapon) {
    const Pen pen = context.penOn(context.frame.air);
    const Vec2 centre = unit.position + handHeight;
    const float done = swungAfter(pose.sinceAttack);
    const float left = std::min(2 * (1 - pose.sinceAttack / trailSeconds), 1.0F);
    const Paint edge = (weapon.burn > 0 ? palette::gold : palette::white) * left;
    const Paint wake = (weapon.burn > 0 ? palette::fire : paintOf(unit.player)) * (0.85F * left);
    if (weapon.arc < thrustArc) {
        const Vec2 ahead = directionOf(pose.aim);
        const Vec2 tip = centre + ahead * (weapon.reach * done);
        for (const auto& [width, paint] : {std::pair{10.0F, wake}, {4.0F, edge}}) {
            const Vec2 aside = perpendicular(ahead) * width;
            pen.fill({tip, tip - ahead * 22 + aside, centre, tip - ahead * 22 - aside},
                     {paint, paint, paint * 0, paint});
        }
        return;
    }
    constexpr int steps = 24;
    const Swing swing = swingOf(weapon, pose);
    for (int step = 0; step < steps; ++step) {
        const float tail = static_cast<float>(step) / steps;
        const float head = static_cast<float>(step + 1) / steps;
        // `inward` is a share of the crescent's thickness there.
        const auto at = [&](float along, float inward) {
            return centre + directionOf(swing.from + swing.sweep * done * along) *
                                (weapon.reach * (0.95F - 0.55F * along * inward));
        };
        pen.fill({at(tail, 0.2F), at(head, 0.2F), at(head, 1), at(tail, 1)},
                 {wake * tail, wake * head, wake * 0, wake * 0});
        pen.fill({at(tail, 0), at(head, 0), at(head, 0.2F), at(tail, 0.2F)}, {edge, edge, edge * head, edge * tail});
    }
}

const RosterEntry* entryOf(const Scene& scene, const UnitSighting& unit) {
    const auto found = std::ranges::find(scene.roster, unit.player, &RosterEntry::id);
    return found == scene.roster.end() ? nullptr : &*found;
}

const Weapon& weaponOf(const Scene& scene, const UnitSighting& unit, Hand hand) {
    const RosterEntry* entry = entryOf(scene, unit);
    if (hand == Hand::Strike) return scene.rules[entry != nullptr ? entry->strike : scene.rules.player.strike];
    return scene.rules[entry != nullptr ? entry->shoot : scene.rules.player.shoot];
}

bool armed(const UnitSighting& unit) { return unit.state != State::Down && unit.state != State::Away; }
bool facesAway(const UnitSighting& unit) { return directionOf(unit.facing).y < -0.5F; }

struct Held {
    const Sprite& sprite;
    SpriteTransform transform;
};

Held heldBy(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Weapon& strike = weaponOf(context.scene, unit, Hand::Strike);
    const Weapon& shoot = weaponOf(context.scene, unit, Hand::Shoot);
    const Vec2 hand = unit.position + handHeight;
    if (unit.has(UnitFlag::Working))
        return {context.props.hatchet, hatchetAt(unit.position, std::fmod(context.clock * 2.5F, 1.0F), pose.side)};
    if (pose.shot && pose.sinceAttack < aimSeconds)
        return {context.spriteSets.held(shoot), inHand(hand, unit.facing, 5 + 5 * swungAfter(pose.sinceAttack), 1)};
    const Sprite& sprite = context.spriteSets.held(strike);
    if (pose.sinceAttack >= trailSeconds) {
        const float carried = onSide(-62 + 8 * pose.pace * std::abs(pose.stride - 1), pose.side);
        return {sprite, inHand(hand + Vec2{9 * pose.side, 2}, carried, 0, pose.side)};
    }
    const float done = swungAfter(pose.sinceAttack);
    if (strike.arc < thrustArc) return {sprite, inHand(hand, pose.aim, (strike.reach - sprite.box.max.x) * done, 1)};
    const Swing swing = swingOf(strike, pose);
    return {sprite, inHand(hand, swing.from + swing.sweep * done, 14, 1)};
}

/// A ring of the player's colour, with a point where they face.
void paintRing(const DrawContext& context, const UnitSighting& unit, Vec2 feet, bool own) {
    const Paint colour = paintOf(unit.player);
    context.frame.floor.add(context.props.ring, SpriteTransform::scaled(feet, 0.56F, 0.36F),
                            colour * (own ? 1 : 0.75F));
    if (!own || unit.state == State::Down) return;
    const Vec2 ahead = directionOf(unit.facing);
    const Vec2 tip = feet + Vec2{ahead.x * 29, ahead.y * 22};
    context.frame.floor.add(context.props.pointer, SpriteTransform::along(tip, -perpendicular(ahead), 0.9F), colour);
}

} // namespace

void paintNameplate(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const RosterEntry* entry = entryOf(context.scene, unit);
    const Vec2 head = posedSpriteOf(context, unit, pose).head;
    const bool own = context.isOwn(unit);
    const Paint colour = paintOf(unit.player) * (unit.state == State::Away ? 0.6F : 1);
    if (unit.state == State::Down) {
        const float pulse = std::fmod(context.clock, 1.0F);
        context.penOn(context.frame.signs).circle(unit.position, 16 + 22 * pulse, 2, colour * (1 - pulse));
        if (own && context.scene.own->revival > 0)
            context.showHealth(head, 30, context.scene.own->revival, palette::gold);
    } else if (unit.health < 1) {
        context.showHealth(head, 28, unit.health,
                           mix(palette::danger, palette::health, std::min(unit.health * 1.6F, 1.0F)));
    }
    if (own) {
        const float clear = 7 + Label{}.size / std::min(context.scale, 1.0F);
        const Vec2 above = head - Vec2{0, clear + 1.5F * std::sin(context.clock * 4)};
        context.frame.signs.add(context.props.pointer, SpriteTransform::scaled(above, 1.5F), colour);
        context.addLabel({"   ", head - Vec2{0, clear}}, -1); // A blank label keeps names off the arrow.
    }
    if (entry == nullptr) return;
    context.addLabel({.text = unit.state == State::Away ? entry->name + " (away)" : entry->name,
                      .position = head - Vec2{0, 6},
                      .paint = mix(colour, palette::white * colour.alpha, 0.3F)},
                     -1);
}

void paintPlayer(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Held held = heldBy(context, unit, pose);
    paintRing(context, unit, feetOf(unit.position, context.scene.rules[unit.kind].radius), context.isOwn(unit));
    if (armed(unit) && facesAway(unit)) context.frame.bodies.add(held.sprite, held.transform, palette::white);
    paintBody(context, unit, pose);
    if (armed(unit) && !pose.shot && !unit.has(UnitFlag::Working) && pose.sinceAttack < trailSeconds)
        paintTrail(context, unit, pose, weaponOf(context.scene, unit, Hand::Strike));
}

void paintThroughCover(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const bool own = context.isOwn(unit);
    if (unit.state == State::Away) return;
    PosedSprite body = posedSpriteOf(context, unit, pose);
    if (body.variant.outline != nullptr)
        context.frame.air.add(*body.variant.outline, body.transform,
                              own ? palette::white : paintOf(unit.player) * 0.8F);
    // A translucent copy is invisible over the body itself, and shows through whatever hides it.
    body.tint = body.tint * (own ? 0.8F : 0.5F);
    paintPosedSprite(context, context.frame.air, unit, pose, body);
    if (!armed(unit) || facesAway(unit)) return;
    const Held held = heldBy(context, unit, pose);
    context.frame.air.add(held.sprite, held.transform, palette::white);
}

void paintVillager(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Paint light = context.lighting.onCreatureAt(unit.position);
    const bool chopping = unit.state == State::Chop;
    const bool laden = unit.has(UnitFlag::Carrying) && !chopping;
    const Vec2 head = paintBody(context, unit, pose);
    if (laden) {
        const Vec2 arms = unit.position + Vec2{4 * pose.side, -3 - 1.5F * pose.pace * std::abs(pose.stride - 1)};
        context.frame.bodies.add(context.props.logs, SpriteTransform::scaled(arms, 0.9F * pose.side, 0.9F), light);
    } else {
        // A chop's cue comes as it lands, so the hatchet starts low and waits at the top for the next.
        const float stroke = chopping ? std::min({pose.sinceAttack * 1.6F, pose.inState * 1.6F, 0.8F}) : 0.45F;
        context.frame.bodies.add(context.props.hatchet, hatchetAt(unit.position, stroke, pose.side), light);
    }
    if (unit.health < 1) context.showHealth(head, 24, unit.health, palette::health);
    if (unit.state == State::Panic) {
        const Vec2 above = head + Vec2{std::sin(context.clock * 30), -16};
        context.frame.signs.add(context.props.alarm, {above}, palette::white);
    }
    for (const VillagerName& villager : context.scene.villagers) {
        if (villager.serial != unit.serial) continue;
        context.addLabel({villager.name, head - Vec2{0, 4}, Paint::of(0xF6E7C4) * 0.9F, 10.5F}, -1);
    }
}

} // namespace stockade
