#pragma once

#include "shared/world/view/scene.hpp"

namespace stockade::ui {

/// The direction of the best foe that the weapon can reach near the direction `meant`, or else that direction. It
/// makes up for keys having only eight directions. The scene must have a player.
[[nodiscard]] float assistedAim(const Scene& scene, const Weapon& weapon, float meant);

} // namespace stockade::ui
