#include "server/match/pilots.hpp"

#include "server/sim/players.hpp"
#include "server/sim/state/views.hpp"
#include "shared/pilot/wayfinder.hpp"

#include <fmt/core.h>

namespace stockade {

Allies::Allies(std::uint64_t seed) : seed_(scramble(seed)), wayfinder_(std::make_shared<Wayfinder>()) {}

Player& Allies::add(World& world) {
    const char* const title = world.standing.mode == Mode::Versus ? "Rival" : "Ally";
    Player& player = seatPlayer(world, fmt::format("{} {}", title, allies_.size() + 1));
    adopt(world, player);
    return player;
}

void Allies::adopt(const World& world, Player& player) {
    wayfinder_->prepare(world.grid, world.units.find(player.unit)->body());
    player.computer = true;
    allies_.push_back({player.id, Pilot(seed_ + allies_.size(), wayfinder_)});
}

void Allies::play(World& world, const Density& density, const std::function<void(PlayerId, const Order&)>& order) {
    std::erase_if(allies_, [&](const Ally& ally) { return world.player(ally.id) == nullptr; });
    std::vector<RosterEntry> roster;
    for (Ally& ally : allies_) {
        Player& player = *world.player(ally.id);
        seen_.clear();
        if (ally.pilot.looksNext()) {
            collectSightingsIn(world, Box::around(player.motion.position, viewSize / 2), seen_);
            if (roster.empty()) roster = rosterOf(world);
        }
        const OwnCharacter own = characterOf(world, player);
        const PilotMove move =
            ally.pilot.move({world.now, world.rules, world.grid, world.standing, density, world.structures.sightings(),
                             seen_, roster, world.villagerNames, &own});
        controlPlayer(world, player, move.input, 0);
        if (move.order) order(ally.id, *move.order);
    }
}

} // namespace stockade
