#include "server/ai/behaviours/swarmling.hpp"

#include "server/ai/march.hpp"
#include "server/ai/perception.hpp"

namespace stockade {

void Swarmling::think(const SwarmlingRules& rules, Turn& turn) {
    const Unit* person = nearestPerson(turn.world, turn.self, rules.lure, [&](const Unit& unit) {
        return isExposed(turn, {unit.position, gapBetween(turn.self, unit)});
    });
    if (person != nullptr) {
        assail(turn, person->handle, rules.blow, "reached someone");
    } else if (turn.self.inWave) {
        raid(turn, rules.blow);
    } else {
        march(turn, rules.blow);
    }
}

void Swarmling::explain(const SwarmlingRules& /*rules*/, Sketch& sketch) {
    sketch.range(sketch.self.radius + contactGap, Sketch::Red);
}

} // namespace stockade
