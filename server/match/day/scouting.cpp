#include "server/match/day/scouting.hpp"

#include "server/sim/spawning.hpp"

namespace stockade {
namespace {

constexpr float firstSetsOut = 0.08F; ///< Shares of the day.
constexpr float lastSetsOut = 0.6F;

} // namespace

void sendScouts(World& world, int dayTicks) {
    const HordeRules& rules = world.book.horde;
    const Standing& standing = world.standing;
    if (!rules.learns || standing.night < rules.scoutsFromNight) return;
    for (int scout = 0; scout < rules.scouts; ++scout) {
        const float turn = static_cast<float>(scout) / static_cast<float>(std::max(rules.scouts - 1, 1));
        const float share = firstSetsOut + (lastSetsOut - firstSetsOut) * turn;
        if (world.now - standing.phaseBegan != static_cast<int>(share * static_cast<float>(dayTicks))) continue;
        const std::vector<Vec2>& lairs = standing.forecast.lairs;
        if (const Unit* unit = spawnAbout(world, {rules.scout, lairs[scout % lairs.size()]}, tileSize, 1)) {
            world.detailsOf(*unit).duty = Duty::Probe;
        }
    }
}

} // namespace stockade
