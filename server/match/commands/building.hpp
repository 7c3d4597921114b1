#pragma once

#include "server/sim/state/world.hpp"
#include "shared/world/order.hpp"

// Orders are carried out one at a time, each checked against the world as the one before left it. So of two players
// who want the same spot or the last wood, one builds and the other is refused and pays nothing.
namespace stockade {

/// Why an order was not carried out, in words for its player; nothing if it was.
using Refusal = std::optional<std::string_view>;

[[nodiscard]] Refusal build(World& world, Player& player, BuildOrder order);
[[nodiscard]] Refusal demolish(World& world, const Player& player, DemolishOrder order);

} // namespace stockade
