#pragma once

#include "shared/pilot/tasks/task.hpp"

namespace stockade {

/// A cost that no village will ever afford. It takes a building out of the pilots' plans.
inline constexpr int prohibitiveCost = 2000;

/// What the village most needs next, whether or not there is wood for it yet, and if there is, where. Stone is spent as
/// it comes, on improving towers and walls. Wood goes down a list: a sawmill, then towers and houses by turns, a ring
/// of walls with gates, torches and traps on the horde's routes, a quarry, and ever more towers of each kind. It
/// follows from the scene alone, so pilots agree without talking, and it never cuts anyone off.
[[nodiscard]] std::optional<BuildOrder> nextBuilding(const Situation& situation, Footprint centre);

[[nodiscard]] int villagersIn(const Standing& standing);

/// Assigns masons as the village grows, and rings the bell once a night has cost villagers.
[[nodiscard]] std::optional<Order> nextVillageOrder(const Scene& scene, int villagersAtDusk);

} // namespace stockade
