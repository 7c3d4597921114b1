#pragma once

#include "shared/world/level.hpp"
#include "shared/world/rules.hpp"

namespace stockade {

/// Something that would spoil a match.
struct MapFlaw {
    std::string text; ///< Complete, with the position.
    std::optional<Vec2> place;
};

struct MapSurvey {
    std::vector<LevelObject> objects; ///< The level's, with buildings and trees snapped to tiles.
    std::vector<MapFlaw> flaws;       ///< Of any one sort, the first 20 and a count of the rest.
};

/// Lays a level out as a match in that mode would, and asks who can get where.
[[nodiscard]] MapSurvey surveyMap(const Level& level, const Rules& rules, Mode mode);

} // namespace stockade
