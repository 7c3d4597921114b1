#include "server/ai/navigation/navigation.hpp"

#include "server/sim/spawning.hpp"

namespace stockade {

void Navigation::addUsualBodies(const World& world) {
    addBody(world.grid, smallMonster);
    addBody(world.grid, {world.rules[world.rules.player.kind].radius, Mover::Friend});
    // A large body's maps take a pass over the whole grid, which must not fall in the tick that brings the boss.
    for (const Kind& kind : world.rules.kinds) {
        if (kind.role == Role::Monster && world.standing.features.nights) addBody(world.grid, bodyOf(kind));
    }
}

void Navigation::addBody(const Grid& grid, Body body) {
    walkMaps.add(grid, body);
    if (body.mover != Mover::Monster) return;
    walkMaps.add(grid, {body.radius, Mover::Breacher});
    flowFields.addBody(body);
}

void Navigation::refresh(const World& world) {
    walkMaps.refresh(world.grid);
    flowFields.chooseHordeGoal(world);
}

} // namespace stockade
