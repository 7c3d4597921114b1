// The swarmling attacks a person who is near and in the open, and otherwise marches down the horde's flow field.
#include "server/ai/behaviours/swarmling.hpp"

#include "server/ai/skills/march.hpp"

namespace stockade {

void Swarmling::think(const SwarmlingRules& rules, const Senses& senses, Intent& intent) {
    const Unit* person = senses.nearestPerson(rules.lure, [&](const Unit& unit) {
        return senses.hasClearRunTo({unit.position, gapBetween(senses.self, unit)});
    });
    if (person != nullptr) {
        engage(senses, intent, person->handle, rules.blow, "reached someone");
    } else if (senses.self.inWave) {
        raid(senses, intent, rules.blow);
    } else {
        march(senses, intent, rules.blow);
    }
}

void Swarmling::explain(const SwarmlingRules& /*rules*/, DebugDraw& draw) {
    draw.range(draw.self.radius + contactGap, DebugDraw::Red);
}

} // namespace stockade
