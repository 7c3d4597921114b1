#pragma once

#include "shared/pilot/movement/pathfinder.hpp"
#include "shared/pilot/perception.hpp"
#include "shared/pilot/tasks/failed_places.hpp"
#include "shared/world/players/order.hpp"

namespace stockade {

/// Somewhere to go, and what to do there.
struct PilotTask {
    enum class Type : std::uint8_t {
        Wait,  ///< Just be there.
        Scout, ///< Look for foes there, and count the place as failed if there are none.
        Fight, ///< Close with `foe`.
        Work,  ///< Hold `use`: chop, repair, revive, or do an errand.
        Build, ///< Give `order`.
    };

    Type type = Type::Wait;
    Box place;
    float reach = 0; ///< How near to the edge of `place` the pilot must be.
    Serial foe{};
    BuildOrder order;

    [[nodiscard]] bool reachedFrom(Vec2 position) const { return within(position, place.nearestTo(position), reach); }
};

/// Everything that a pilot knows when it chooses a task.
struct Situation {
    const Scene& scene;
    const Perception& perception;
    const FailedPlaces& failedPlaces;
    Pathfinder& pathfinder;
    bool hurt = false; ///< Its health is low enough that it should stay out of fights.

    [[nodiscard]] Vec2 here() const { return scene.own->motion.position; }
};

} // namespace stockade
