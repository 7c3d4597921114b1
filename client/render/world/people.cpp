#include "client/render/world/people.hpp"

#include "client/cues/surroundings.hpp"
#include "client/render/sprites/palette.hpp"
#include "client/render/world/creatures.hpp"
#include "client/render/world/sites.hpp"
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

/// Places a tool, which is raised slowly and brought down fast as `stroke` goes from 0 to 1.
SpriteTransform toolAt(Vec2 position, float stroke, float side) {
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

bool armed(const UnitSighting& unit) {
    return unit.state != State::Down && unit.state != State::Away && unit.state != State::Pinned;
}
bool facesAway(const UnitSighting& unit) { return directionOf(unit.facing).y < -0.5F; }

struct Held {
    const Sprite& sprite;
    SpriteTransform transform;
};

/// The lair that a player is setting alight. The server does not say who is, so all who stand by it seem to be.
std::optional<Vec2> lairBeingLit(const Standing& standing, const UnitSighting& player) {
    const std::optional<Errand>& errand = standing.errand;
    if (!errand || errand->type != Errand::Type::BurnLair || errand->outcome != Outcome::Running) return std::nullopt;
    if (errand->progress <= 0 || !within(player.position, errand->place, Errand::reach)) return std::nullopt;
    return errand->place;
}

/// A villager's load, bow or tool.
Held heldByVillager(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const SpriteSet& sprites = context.spriteSets[unit.kind];
    const bool working = unit.state == State::Chop || unit.state == State::Hew || unit.state == State::Repair;
    if (unit.has(UnitFlag::Carrying) && !working) {
        const Vec2 arms = unit.position + Vec2{4 * pose.side, -3 - 1.5F * pose.pace * std::abs(pose.stride - 1)};
        return {sprites.load != nullptr ? *sprites.load : context.props.logs,
                SpriteTransform::scaled(arms, 0.9F * pose.side, 0.9F)};
    }
    if (sprites.bow != nullptr) {
        const float angle = pose.sinceAttack < aimSeconds ? pose.aim : onSide(15, pose.side);
        return {*sprites.bow, inHand(unit.position + handHeight, angle, 4 + 4 * swungAfter(pose.sinceAttack), 1)};
    }
    // A stroke's cue comes as it lands, so the tool starts low and waits at the top for the next.
    const float stroke = working ? std::min({pose.sinceAttack * 1.6F, pose.inState * 1.6F, 0.8F}) : 0.45F;
    return {sprites.tool != nullptr ? *sprites.tool : context.props.hatchet, toolAt(unit.position, stroke, pose.side)};
}

Held heldBy(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const Weapon& strike = weaponOf(context.scene, unit, Hand::Strike);
    const Weapon& shoot = weaponOf(context.scene, unit, Hand::Shoot);
    const Vec2 hand = unit.position + handHeight;
    if (const auto lair = lairBeingLit(context.scene.standing, unit); lair && pose.sinceAttack >= aimSeconds)
        return {context.props.firebrand,
                inHand(hand, angleOf(*lair - unit.position), 9 + 2 * std::sin(context.clock * 8), 1)};
    if (unit.has(UnitFlag::Working)) {
        const Sprite& tool = besideQuarry(context.scene, unit.position) ? context.props.pickaxe : context.props.hatchet;
        return {tool, toolAt(unit.position, std::fmod(context.clock * 2.5F, 1.0F), pose.side)};
    }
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
    if (!own || unit.state == State::Down || unit.state == State::Pinned) return;
    const Vec2 ahead = directionOf(unit.facing);
    const Vec2 tip = feet + Vec2{ahead.x * 29, ahead.y * 22};
    context.frame.floor.add(context.props.pointer, SpriteTransform::along(tip, -perpendicular(ahead), 0.9F), colour);
}

/// A call for help round a pinned player, and for the viewer how near they are to breaking free.
void paintStruggle(const DrawContext& context, const UnitSighting& unit, Vec2 head) {
    const float pulse = std::fmod(context.clock * 2, 1.0F);
    context.penOn(context.frame.signs).circle(unit.position, 20 + 26 * pulse, 3, palette::danger * (1 - pulse));
    if (context.isOwn(unit)) context.showHealth(head + Vec2{0, 6}, 36, context.scene.own->revival, palette::gold);
}

} // namespace

void paintNameplate(const DrawContext& context, const UnitSighting& unit, const Pose& pose) {
    const RosterEntry* entry = entryOf(context.scene, unit);
    Vec2 head = posedSpriteOf(context, unit, pose).head;
    if (unit.has(UnitFlag::Carrying)) {
        paintRelic(context, head + Vec2{0, 4});
        head.y -= 24;
    }
    if (unit.state == State::Pinned) {
        head.y -= 32; // Clear of the stalker.
        paintStruggle(context, unit, head);
    }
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
    if (unit.state == State::Away || unit.state == State::Pinned) return; // The stalker must be seen to be on top.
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
    const Vec2 head = paintBody(context, unit, pose);
    const Held held = heldByVillager(context, unit, pose);
    context.frame.bodies.add(held.sprite, held.transform, context.lighting.onCreatureAt(unit.position));
    if (unit.health < 1) context.showHealth(head, 24, unit.health, palette::health);
    if (unit.state == State::Panic) {
        const Vec2 above = head + Vec2{std::sin(context.clock * 30), -16};
        context.frame.signs.add(context.props.alarm, {above}, palette::white);
    }
    if (unit.state == State::Shelter) {
        const Vec2 swing = directionOf(20 * std::sin(context.clock * 10));
        context.frame.signs.add(context.props.bell, SpriteTransform::along(head - Vec2{0, 23}, swing, 0.5F),
                                palette::white);
    }
    for (const VillagerName& villager : context.scene.villagers) {
        if (villager.serial != unit.serial) continue;
        context.addLabel({villager.name, head - Vec2{0, 4}, Paint::of(0xF6E7C4) * 0.9F, 10.5F}, -1);
    }
}

} // namespace stockade
