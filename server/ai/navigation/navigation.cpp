#include "server/ai/navigation/navigation.hpp"

namespace stockade {

Navigation::Navigation(const World& world) {
    addBody(world.grid, smallMonster);
    addBody(world.grid, {world.rules[world.rules.player.kind].radius, Traffic::Friend});
}

void Navigation::addBody(const Grid& grid, Body body) {
    walkMaps.add(grid, body);
    if (body.traffic != Traffic::Monster) return;
    walkMaps.add(grid, {body.radius, Traffic::Breacher});
    flowFields.addBody(body);
}

void Navigation::refresh(const World& world) {
    walkMaps.refresh(world.grid);
    flowFields.chooseHordeGoal(world);
}

} // namespace stockade
