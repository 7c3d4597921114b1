// What players do to all that is round them: by a role's ability, by dashing, and by the cards that they hold.
#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// The player must have a role, and be on their feet.
void useAbility(World& world, Player& player);

/// Call it on each tick of a dash.
void stepDash(World& world, Player& player);

/// One tick of the perks that help towers, walls and friends near their bearer.
void stepAuras(World& world);

} // namespace stockade
