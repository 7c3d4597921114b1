// Taking a role, and using its ability.
#pragma once

#include "server/match/commands/refusal.hpp"
#include "server/sim/state/world.hpp"

namespace stockade {

/// Gives a newcomer the role that fewest others have, if the rules have roles.
void giveFirstRole(World& world, Player& player);

/// The cards on offer stay, and the ability stays as far from ready as it was.
[[nodiscard]] OrderRefusal changeRole(World& world, Player& player, RoleId role);

[[nodiscard]] OrderRefusal tryAbility(World& world, Player& player);

} // namespace stockade
