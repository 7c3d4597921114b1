// The spitter dozes until a player comes close, chases for a while, then spits once and stands. It wakes at a smaller
// gap than the one at which it dozes again, so that it does not flicker between the two.
#include "server/ai/behaviours/spitter.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"

namespace stockade {
namespace {

const Unit* playerWithinGap(const Senses& senses, float gap) {
    return senses.nearestPlayer(gap + senses.self.radius + smallRadius,
                                [&](const Unit& player) { return gapBetween(senses.self, player) <= gap; });
}

void doze(const SpitterRules& rules, const Senses& senses, Intent& intent, const char* reason) {
    if (senses.self.inWave) {
        raid(senses, intent, rules.gun);
    } else {
        intent.become(State::Idle, reason);
        intent.stand();
    }
}

} // namespace

void Spitter::think(const SpitterRules& rules, const Senses& senses, Intent& intent) {
    if (spitting) {
        spitting = !intent.hasLasted(rules.standSeconds);
        if (!spitting) doze(rules, senses, intent, "has stood its second");
        return;
    }
    const bool chasing = intent.state() == State::Chase;
    const Unit* current = chasing ? senses.find(prey) : nullptr;
    if (current != nullptr && gapBetween(senses.self, *current) > rules.sleepGap) current = nullptr;
    const Unit* player =
        stickyTarget(senses.self, current, playerWithinGap(senses, chasing ? rules.sleepGap : rules.wakeGap));
    prey = handleOf(player);

    if (player == nullptr) {
        doze(rules, senses, intent, "the player got away");
    } else if (chasing && intent.hasLasted(rules.chaseSeconds)) {
        intent.become(State::Shoot, "has chased long enough");
        intent.confront(player->position);
        intent.mind.readyAt = senses.now();
        intent.shoot(rules.gun, intent.heading(), 0);
        spitting = true;
    } else {
        intent.become(State::Chase, "a player came close");
        const Locomotion locomotion{senses.kind().speed};
        if (closeIn(senses, intent, prey, locomotion) == MoveStatus::Blocked)
            seek(senses, intent, player->position, locomotion);
    }
}

void Spitter::explain(const SpitterRules& rules, DebugDraw& draw) const {
    draw.range(draw.self.radius + rules.wakeGap, DebugDraw::Orange);
    draw.range(draw.self.radius + rules.sleepGap, DebugDraw::Green);
    draw.target(prey, DebugDraw::Red);
    if (draw.self.state == State::Chase) draw.countdown("spits in", draw.mind.stateSince + ticksIn(rules.chaseSeconds));
}

} // namespace stockade
