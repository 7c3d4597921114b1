#pragma once

#include "shared/pilot/shunned.hpp"
#include "shared/pilot/surroundings.hpp"
#include "shared/world/order.hpp"

namespace stockade {

/// Somewhere to go, and what to do there.
struct Chore {
    enum class Task : std::uint8_t {
        Wait,  ///< Just be there.
        Scout, ///< Look for foes there, and shun the place if there are none.
        Fight, ///< Close with `foe`.
        Work,  ///< Hold `use`: chop, repair or revive.
        Build, ///< Give `order`.
    };

    Task task = Task::Wait;
    Box place;
    float reach = 0; ///< From the place's edge.
    Serial foe{};
    BuildOrder order;

    [[nodiscard]] bool reachedFrom(Vec2 position) const { return within(position, place.nearestTo(position), reach); }
};

/// What chores are chosen from.
struct Situation {
    const Scene& scene;
    const Surroundings& around;
    const Shunned& shunned;
    bool hurt = false; ///< Enough to keep out of reach.

    [[nodiscard]] Vec2 here() const { return scene.own->motion.position; }
};

} // namespace stockade
