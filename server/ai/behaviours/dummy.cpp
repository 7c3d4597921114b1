#include "server/ai/behaviours/dummy.hpp"

namespace stockade {

void Dummy::think(const DummyRules& rules, Turn& turn) {
    if (turn.own.shootEvery <= 0) return;
    const int beat = std::max(ticksIn(turn.own.shootEvery), 1);
    if ((turn.world.now - turn.own.born) % beat == 0) turn.act(Wield{rules.weapon});
}

void Dummy::explain(const DummyRules& /*rules*/, Sketch& sketch) {
    sketch.note("shoots every", sketch.world.detailsOf(sketch.self).shootEvery);
}

} // namespace stockade
