#include "server/match/modes/hunt.hpp"

#include "server/sim/players.hpp"

namespace stockade {

void Hunt::step(World& world, const WalkMaps& walkMaps) {
    for (const Death& death : world.events.deaths) {
        Player* killer = world.player(death.killer.player);
        if (killer != nullptr && world.units.find(death.unit)->role == Role::Monster)
            addToCount(killer->tally.score, 1);
    }
    monsters_.step(world, walkMaps);
    respawnPlayers(world);
}

} // namespace stockade
