#pragma once

#include "client/render/world/draw_context.hpp"
#include "client/render/world/animation.hpp"

namespace stockade {

/// With their ring and the trail of their blow.
void paintPlayer(const Easel& easel, const UnitSighting& unit, const Pose& pose);

/// A player's name and health, and an arrow over the viewer's own.
void paintNameplate(const Easel& easel, const UnitSighting& unit, const Pose& pose);

/// A player's rim, likeness and weapon, over whatever stands in front of them.
void paintThroughCover(const Easel& easel, const UnitSighting& unit, const Pose& pose);

/// With their hatchet, their load and their name.
void paintVillager(const Easel& easel, const UnitSighting& unit, const Pose& pose);

} // namespace stockade
