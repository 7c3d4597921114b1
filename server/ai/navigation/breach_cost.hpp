#pragma once

#include "server/sim/state/world.hpp"
#include "shared/nav/map/clearance.hpp"

namespace stockade {

/// What it costs a monster to break the structure on a tile, which is in proportion to its health.
[[nodiscard]] inline BreachCost breachCostIn(const World& world) {
    return [&world](Tile tile) {
        const Structure* wall = world.structures.at(tile);
        // A path through a building pays on each tile that it crosses.
        return wall != nullptr ? wall->health * world.rules.breachCost / static_cast<float>(wall->footprint.side) : 0;
    };
}

} // namespace stockade
