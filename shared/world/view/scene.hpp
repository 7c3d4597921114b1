#pragma once

#include "shared/world/map/danger_map.hpp"
#include "shared/world/standing.hpp"
#include "shared/world/view/sightings.hpp"

#include <span>

namespace stockade {

/// All that one player can see at one moment: what the window draws and the pilot decides from. It borrows its
/// parts, and is good until their owner next changes.
struct Scene {
    Tick now{};
    const Rules& rules;
    const Grid& grid;
    const Standing& standing;
    const Density& density;
    std::span<const StructureSighting> structures;
    std::span<const UnitSighting> units; ///< In or near the view, the player's own character among them.
    std::span<const RosterEntry> roster;
    std::span<const VillagerName> villagers;
    const OwnCharacter* own = nullptr;   ///< None for a spectator.
    const HordeBelief* belief = nullptr; ///< None where there is no horde, as behind the menu.
};

} // namespace stockade
