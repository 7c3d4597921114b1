// The guard walks to its post and shoots the nearest monster from there, over the wall if it stands beside one. It
// never panics, and pays the bell no heed.

#include "server/ai/behaviours/guard.hpp"

#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"
#include "shared/world/fort.hpp"

namespace stockade {
namespace {

constexpr float atPost = 6;

bool canShoot(const GuardRules& rules, const Senses& senses, const Unit& monster, Mover mover) {
    return within(monster.position, senses.self.position, rules.gun.range) &&
           hasLineOfSight(senses.grid(), senses.self.position, monster.position, mover);
}

} // namespace

void Guard::think(const GuardRules& rules, const Senses& senses, Intent& intent) {
    const Vec2 here = senses.self.position;
    const Mover mover = shotMoverAt(senses.grid(), senses.standing().features, here);
    const Unit* monster = senses.find(target);
    const Vec2 velocity = monster != nullptr ? (monster->position - targetWas) / senses.elapsed() : Vec2{};
    if (monster != nullptr && canShoot(rules, senses, *monster, mover) && intent.isReady()) {
        const float flight = distance(monster->position, here) / senses.kindOf(rules.gun.projectile).speed;
        const Vec2 meeting = monster->position + limited(velocity, senses.kindOf(monster->kind).speed) * flight;
        intent.shoot(rules.gun, normalised(meeting - here), rules.cooldown, mover);
    }
    if (senses.every(0.25F)) {
        monster = senses.nearestMonster(rules.gun.range,
                                        [&](const Unit& unit) { return canShoot(rules, senses, unit, mover); });
        target = handleOf(monster);
    }
    if (monster != nullptr) targetWas = monster->position;

    if (!within(here, senses.home(), intent.state() == State::ToWork ? atPost : 2 * atPost)) {
        intent.become(State::ToWork, "is away from its post");
        if (moveTo(senses, intent, senses.home(), {senses.kind().speed}) == MoveStatus::Moving) return;
    } else {
        intent.become(monster != nullptr ? State::Shoot : State::Watch,
                      monster != nullptr ? "a monster is in range" : "no monster is in range");
    }
    intent.stand();
    if (monster != nullptr) intent.face(angleOf(monster->position - here));
}

void Guard::explain(const GuardRules& rules, DebugDraw& draw) const {
    draw.range(rules.gun.range, DebugDraw::Blue);
    draw.spot(draw.senses.home(), DebugDraw::Aqua);
    draw.target(target, DebugDraw::Red);
}

} // namespace stockade
