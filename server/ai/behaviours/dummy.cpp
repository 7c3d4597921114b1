#include "server/ai/behaviours/dummy.hpp"

namespace stockade {

void Dummy::think(const DummyRules& rules, const Senses& senses, Intent& intent) {
    if (senses.shotInterval() <= 0) return;
    const int beat = std::max(ticksIn(senses.shotInterval()), 1);
    if (senses.ticksAlive() % beat == 0) intent.act(Wield{rules.weapon});
}

void Dummy::explain(const DummyRules& /*rules*/, DebugDraw& draw) {
    draw.note("shoots every", draw.senses.shotInterval());
}

} // namespace stockade
