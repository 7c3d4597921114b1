#include "server/ai/behaviours/wisp.hpp"

#include "server/ai/march.hpp"
#include "server/ai/perception.hpp"

namespace stockade {

void Wisp::think(const WispRules& rules, Turn& turn) {
    // In a wave, a player beyond its view is nothing to react to.
    const Unit* player = nearestPlayer(turn.world, turn.self, turn.self.inWave ? viewSize.y / 2 : SpatialGrid::refused);
    prey = player != nullptr ? player->handle : UnitHandle{};
    if (player == nullptr && turn.self.inWave) {
        raid(turn, rules.blow);
    } else if (player == nullptr) {
        turn.become(State::Idle, "there is no player");
        turn.stand();
    } else {
        const float gap = gapBetween(turn.self, *player);
        turn.become(State::Chase, "there is a player");
        turn.walkTo(player->position, gap > 0 ? turn.kind().speed : 0);
        if (gap <= 0) turn.strike(prey, rules.blow);
    }
}

void Wisp::explain(const WispRules& /*rules*/, Sketch& sketch) const { sketch.target(prey, Sketch::Red); }

} // namespace stockade
