// The routes that the horde would take now.
//
// A client knows all that the horde's flow field is made of: the ground, the walls' health, and what the horde
// believes. So it builds the same field for itself, with whatever the player is about to place, and follows it from
// each lair. Builders and pilots see where a wall will turn the horde before they pay for it.

#pragma once

#include "shared/world/players/order.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade {

struct HordeRoute {
    std::vector<Tile> tiles;    ///< From a lair to the town centre, each next to the one before.
    std::optional<Tile> breach; ///< The first wall, gate or building that it would break on the way.
};

/// The largest map, in tiles, on which routes are worked out. It takes a pass over the whole map, so call it on
/// changes.
inline constexpr std::size_t maxTilesRouted = std::size_t{512} * 512;

/// One for each of tonight's lairs that has a way to the town centre, as if `planned` had been built.
[[nodiscard]] std::vector<HordeRoute> hordeRoutes(const Scene& scene, std::span<const BuildOrder> planned = {});

} // namespace stockade
