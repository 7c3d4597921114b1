#pragma once

#include "shared/world/view/scene.hpp"

// What the server does not send about a unit, but the structures round it tell.
namespace stockade {

/// Whether a player at work there is hewing stone.
[[nodiscard]] bool besideQuarry(const Scene& scene, Vec2 position);

/// Whether a monster slowed there was slowed by tar.
[[nodiscard]] bool besideTar(const Scene& scene, Vec2 position);

/// The tower that a projectile has just left: the nearest that lies close behind it, on its line of flight.
[[nodiscard]] std::optional<StructureSighting> towerBehind(const Scene& scene, const UnitSighting& shot);

} // namespace stockade
