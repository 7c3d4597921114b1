#pragma once

#include "server/sim/state/unit.hpp"
#include "shared/world/map/danger_map.hpp"

#include <vector>

namespace stockade {

/// A tower, or a decoy, that a monster has seen.
struct KnownTower {
    KindId kind{};
    Vec2 position;
    float certainty = 1; ///< It fades at each dawn, until the tower is seen again.
};

/// What one scout has seen, which the horde knows nothing of until it reports.
struct ScoutNotes {
    UnitHandle scout;
    std::vector<KnownTower> towers;
    std::vector<Vec2> emptyPlaces; ///< Where the horde believes there is a tower, and there is none.
};

/// The facts that the horde has gathered. The functions of horde/learning.hpp change them.
struct HordeMemory {
    std::vector<KnownTower> towers;
    std::vector<float> deaths; ///< Danger from earlier nights, by the cells of the belief's map. Empty if none.

    // Tonight's lessons, which are drawn at dawn.
    std::vector<float> witnessedDeaths; ///< A count for each cell. Empty if none.
    std::vector<KnownTower> witnessedTowers;
    int waveSize = 0; ///< How many have set out.

    std::vector<ScoutNotes> notes;

    HordeBelief belief; ///< Worked out from `towers` and `deaths`.
};

} // namespace stockade
