#pragma once

#include "client/render/poses.hpp"
#include "client/render/easel.hpp"

namespace stockade {

/// With their weapon, its swing, their ring and their name.
void paintPlayer(const Easel& easel, const UnitSighting& unit, const Pose& pose);

/// With their hatchet, their load and their name.
void paintVillager(const Easel& easel, const UnitSighting& unit, const Pose& pose);

} // namespace stockade
