#include "server/match/night/night_record.hpp"

#include "server/sim/village/village.hpp"

namespace stockade {

void NightRecord::watch(const World& world) {
    villagersLost += world.events.villagersTaken;
    for (const Death& death : world.events.deaths) {
        const Role role = world.units.find(death.unit)->role;
        downs += role == Role::Player ? 1 : 0;
        villagersLost += role == Role::Villager ? 1 : 0;
    }
    for (const Ruin& ruin : world.events.ruins) {
        const Obstacle obstacle = world.rules[ruin.kind].obstacle;
        buildingsLost += obstacle == Obstacle::Building ? 1 : 0;
        wallsLost += obstacle == Obstacle::Wall || obstacle == Obstacle::Gate ? 1 : 0;
    }
    const Structure* centre = townCentreOf(world);
    centreHealth = centre != nullptr ? centre->health : 0;
}

} // namespace stockade
