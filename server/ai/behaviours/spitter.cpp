#include "server/ai/behaviours/spitter.hpp"

#include "server/ai/march.hpp"
#include "server/ai/travel.hpp"

namespace stockade {
namespace {

const Unit* playerWithinGap(const Turn& turn, float gap) {
    return nearestPlayer(turn.world, turn.self, gap + turn.self.radius + smallRadius,
                         [&](const Unit& player) { return gapBetween(turn.self, player) <= gap; });
}

void doze(const SpitterRules& rules, Turn& turn, const char* reason) {
    if (turn.self.inWave) {
        raid(turn, rules.gun);
    } else {
        turn.become(State::Idle, reason);
        turn.stand();
    }
}

} // namespace

void Spitter::think(const SpitterRules& rules, Turn& turn) {
    if (spitting) {
        spitting = !turn.hasLasted(rules.standSeconds);
        if (!spitting) doze(rules, turn, "has stood its second");
        return;
    }
    const bool chasing = turn.self.state == State::Chase;
    const Unit* current = chasing ? turn.world.present(prey) : nullptr;
    if (current != nullptr && gapBetween(turn.self, *current) > rules.sleepGap) current = nullptr;
    const Unit* player = steadier(turn.self, current, playerWithinGap(turn, chasing ? rules.sleepGap : rules.wakeGap));
    prey = player != nullptr ? player->handle : UnitHandle{};

    if (player == nullptr) {
        doze(rules, turn, "the player got away");
    } else if (chasing && turn.hasLasted(rules.chaseSeconds)) {
        turn.become(State::Shoot, "has chased long enough");
        turn.confront(player->position);
        turn.mind.readyAt = turn.world.now;
        turn.shoot(rules.gun, turn.self.heading, 0);
        spitting = true;
    } else {
        turn.become(State::Chase, "a player came close");
        const Gait gait{turn.kind().speed};
        if (closeIn(turn, prey, gait) == Progress::Blocked) strainToward(turn, player->position, gait);
    }
}

void Spitter::explain(const SpitterRules& rules, Sketch& sketch) const {
    sketch.range(sketch.self.radius + rules.wakeGap, Sketch::Orange);
    sketch.range(sketch.self.radius + rules.sleepGap, Sketch::Green);
    sketch.target(prey, Sketch::Red);
    if (sketch.self.state == State::Chase)
        sketch.countdown("spits in", sketch.mind.since + ticksIn(rules.chaseSeconds));
}

} // namespace stockade
