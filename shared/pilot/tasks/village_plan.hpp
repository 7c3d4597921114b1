#pragma once

#include "shared/pilot/tasks/failed_places.hpp"
#include "shared/world/players/order.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade {

[[nodiscard]] Footprint footprintOf(const Rules& rules, const StructureSighting& structure);

[[nodiscard]] std::optional<Footprint> findTownCentre(const Scene& scene);

/// What the village most needs next and where, whether or not there is wood for it yet: a sawmill, then towers and
/// houses by turns, a ring of walls with gates, and more towers. It follows from the scene alone, so pilots agree
/// without talking, and it never cuts anyone off.
[[nodiscard]] std::optional<BuildOrder> nextBuilding(const Scene& scene, Footprint centre,
                                                     const FailedPlaces& failedPlaces);

} // namespace stockade
