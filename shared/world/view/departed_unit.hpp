#pragma once

#include "shared/world/view/sightings.hpp"

namespace stockade {

/// A unit that has left the world within view, as it was last drawn.
struct DepartedUnit {
    UnitSighting last;
    bool violent = false; ///< Killed, or a projectile that hit.
};

} // namespace stockade
