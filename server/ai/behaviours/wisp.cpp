// The wisp flies over everything, straight at the nearest player, and hurts on contact.
#include "server/ai/behaviours/wisp.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/targeting.hpp"

namespace stockade {

void Wisp::think(const WispRules& rules, const Senses& senses, Intent& intent) {
    // In a wave, a player beyond its view is nothing to react to.
    const Unit* player = senses.nearestPlayer(senses.self.inWave ? viewSize.y / 2 : anyDistance);
    prey = handleOf(player);
    if (player == nullptr && senses.self.inWave) {
        raid(senses, intent, rules.blow);
    } else if (player == nullptr) {
        intent.become(State::Idle, "there is no player");
        intent.stand();
    } else {
        const float gap = gapBetween(senses.self, *player);
        intent.become(State::Chase, "there is a player");
        intent.walkTo(player->position, gap > 0 ? senses.kind().speed : 0);
        if (gap <= 0) intent.strike(prey, rules.blow);
    }
}

void Wisp::explain(const WispRules& /*rules*/, DebugDraw& draw) const { draw.target(prey, DebugDraw::Red); }

} // namespace stockade
