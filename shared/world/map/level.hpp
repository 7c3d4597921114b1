#pragma once

#include "shared/world/map/grid.hpp"
#include "shared/world/standing.hpp"

#include <optional>
#include <string>
#include <vector>

namespace stockade {

/// A creature, building or marker that a map places.
struct LevelObject {
    std::string kind; ///< Canonical: "player_spawn", "lair", or the name of a kind in the rules.
    Vec2 position;    ///< Its centre, not yet snapped to tiles.
    std::optional<float> facing;
    std::optional<float> health;
    std::optional<float> shootEvery; ///< Seconds between a dummy's arrows.

    friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

/// A map as it was drawn, before a match has changed it.
struct Level {
    std::string name;
    std::optional<Mode> mode;
    Grid ground; ///< Terrain only.
    std::vector<LevelObject> objects;
    std::string land; ///< Canonical, such as "marsh", which decides its boss. Empty if the map names none.
};

} // namespace stockade
