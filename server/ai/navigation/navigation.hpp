#pragma once

#include "server/ai/navigation/distance_field_cache.hpp"
#include "server/ai/navigation/flow_field_cache.hpp"
#include "shared/nav/map/walk_map.hpp"

namespace stockade {

/// The maps and fields that all creatures share.
struct Navigation {
    /// Call it once the world is populated. Maps made any earlier would be made again, on the first tick.
    void addUsualBodies(const World& world);
    /// Makes the maps and fields for a body, unless one like it has been added. It takes a pass over the whole grid.
    void addBody(const Grid& grid, Body body);
    /// Catches up with the changes to the grid, and to what the horde can march on.
    void refresh(const World& world);

    WalkMaps walkMaps;
    FlowFieldCache flowFields;
    DistanceFieldCache distanceFields;
};

} // namespace stockade
