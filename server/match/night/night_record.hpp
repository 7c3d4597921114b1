#pragma once

#include <vector>

namespace stockade {

struct World;

/// What one night cost, with the day before it.
struct NightRecord {
    int night = 0;
    int downs = 0;
    int villagersLost = 0;
    int buildingsLost = 0;  ///< Walls, gates and fixtures apart.
    int wallsLost = 0;      ///< And gates.
    float centreHealth = 0; ///< At dawn, or now if the night is not over.
    std::vector<int>
        spawned; ///< By KindId: what the lairs sent as the wave. Scouts by day, guards and minions are not.

    /// Call it after the fighting of each tick.
    void watch(const World& world);
};

} // namespace stockade
