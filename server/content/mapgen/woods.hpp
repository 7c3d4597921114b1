#pragma once

#include "server/content/mapgen/sketch.hpp"

#include <functional>

// Trees. They grow only on free grass.
namespace stockade::mapgen {

/// Plants each free tile with the chance that `density` gives for it.
void plantWoods(Sketch& sketch, const std::function<float(Tile)>& density);

/// Thick in the middle, and loose enough at the edge for lumberjacks to walk in.
void plantGrove(Sketch& sketch, Vec2 centre, Interval radius);

/// The first two are near enough to the village for a second sawmill.
void plantGroves(Sketch& sketch, int count, Interval radius);

/// A few rows of trees by the village, if there is room.
void plantOrchard(Sketch& sketch);

/// Keeps open meadows at the distance from the village at which errands are set.
void keepMeadows(Sketch& sketch, int count);

} // namespace stockade::mapgen
