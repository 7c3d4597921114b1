#pragma once

#include "server/content/mapgen/sketch.hpp"

// The village and the lairs.
namespace stockade::mapgen {

/// Tiles from the middle of the town centre, along the farther axis, that are left open: a ring of walls 8 tiles out,
/// and a row of traps before it.
inline constexpr int fortRadius = 9;

/// How far from the village lairs should be, on a map of that side.
[[nodiscard]] float lairDistance(int side);

/// Chooses four or five places about the village, on the driest ground that it finds.
void siteLairs(Sketch& sketch);

/// Makes open ground for the village and each lair, and puts the lairs on theirs. Call it before laying roads.
void clearSites(Sketch& sketch);

/// The square, the buildings, a grove for the sawmill, and who starts there. Call it after laying roads.
void buildVillage(Sketch& sketch);

} // namespace stockade::mapgen
