#pragma once

#include "server/match/commands/refusal.hpp"
#include "server/sim/state/world.hpp"
#include "shared/world/players/order.hpp"

// Orders are carried out one at a time, each checked against the world as the one before left it. So of two players
// who want the same spot or the last wood, one builds and the other is refused and pays nothing.
namespace stockade {

[[nodiscard]] OrderRefusal build(World& world, Player& player, BuildOrder order);
[[nodiscard]] OrderRefusal demolish(World& world, const Player& player, DemolishOrder order);

} // namespace stockade
