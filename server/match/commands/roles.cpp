#include "server/match/commands/roles.hpp"

#include "server/match/commands/upgrades.hpp"
#include "server/sim/cards/auras.hpp"

#include <algorithm>

namespace stockade {

void giveFirstRole(World& world, Player& player) {
    std::vector<int> takers(world.rules.roles.size());
    if (takers.empty()) return;
    for (const Player& other : world.players) {
        if (other.abilities.role) ++takers[rowOf(*other.abilities.role)];
    }
    player.abilities.role = static_cast<RoleId>(std::ranges::min_element(takers) - takers.begin());
    equip(world, player);
}

OrderRefusal changeRole(World& world, Player& player, RoleId role) {
    if (!player.abilities.role) return notInThisMode;
    if (rowOf(role) >= world.rules.roles.size()) return "There is no such role";
    if (player.choseRole && world.standing.phase == Phase::Night) return "You can change your role by day";
    player.choseRole = true;
    player.abilities.role = role;
    equip(world, player);
    return std::nullopt;
}

OrderRefusal tryAbility(World& world, Player& player) {
    if (!player.abilities.role) return notInThisMode;
    if (world.standing.phase == Phase::Over) return "The match is over";
    if (player.downUntil) return "You cannot do that while down";
    if (world.now < player.abilities.abilityReadyAt) return "Your ability is not ready";
    useAbility(world, player);
    return std::nullopt;
}

} // namespace stockade
