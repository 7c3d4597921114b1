#pragma once

#include "server/content/mapgen/sketch.hpp"

// Rock and water, as several lands have them.
namespace stockade::mapgen {

/// Closes the map with cliffs, whose depth wanders between those bounds, and rounds its corners.
void raiseRim(Sketch& sketch, Interval depth);

/// Eats into the cliffs here and there, so that none has smooth sides.
void weatherCliffs(Sketch& sketch);

/// Knots of rock in the open. The near ones are as close to the village as a quarry may be.
void raiseCrags(Sketch& sketch, int nearCount, int farCount);

/// A large pond gets an islet.
void digPond(Sketch& sketch, Vec2 centre, Interval radius);
void digPonds(Sketch& sketch, int count, Interval radius);

/// The course of a stream from a place to beyond the map's edge, which keeps away from the village.
[[nodiscard]] Curve outflowFrom(Sketch& sketch, Vec2 source);

/// Bares patches of the banks, up to so many tiles from the water.
void muddyBanks(Sketch& sketch, float width);

/// Gives each tile that is nearly surrounded by another terrain that terrain, which removes specks and spurs.
void smoothGround(Sketch& sketch);

} // namespace stockade::mapgen
