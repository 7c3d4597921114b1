#pragma once

#include "shared/world/view/scene.hpp"

// What the server, the window and the pilots must agree on about walls, light and the town centre.
namespace stockade {

[[nodiscard]] Footprint footprintOf(const Rules& rules, const StructureSighting& structure);

/// The structure that covers a tile, if any does.
[[nodiscard]] const StructureSighting* structureAt(const Scene& scene, Tile tile);

[[nodiscard]] std::optional<Footprint> findTownCentre(const Scene& scene);

/// Whether someone stands right beside a wall or a gate. They shoot over walls, and rangers can shoot at them.
[[nodiscard]] bool mansWall(const Grid& grid, Vec2 position);

/// Which tiles stop the shots of a player or a guard who stands there.
[[nodiscard]] inline Mover shotMoverAt(const Grid& grid, ModeFeatures features, Vec2 position) {
    return features.building && mansWall(grid, position) ? Mover::Lob : Mover::Sight;
}

/// The share of its health that a torch is left with when a wisp puts it out.
inline constexpr float dousedHealth = 0.25F;

/// Whether a structure with that share of its health gives light. A torch is out until it is repaired, or dawn comes.
[[nodiscard]] inline bool shines(const Kind& kind, float health) {
    return kind.light > 0 && (kind.obstacle != Obstacle::Fixture || health > 2 * dousedHealth);
}

} // namespace stockade
