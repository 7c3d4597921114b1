#pragma once

#include "server/content/map_file.hpp"
#include "shared/world/rules.hpp"

namespace stockade {

/// Something that would spoil a match.
struct MapFlaw {
    std::string text; ///< A whole sentence, with the position in it.
    std::optional<Vec2> place;
};

struct MapSurvey {
    std::vector<LevelObject> objects; ///< The level's, with buildings and trees snapped to tiles.
    std::vector<MapFlaw> flaws;       ///< Of any one sort, the first 20 and a count of the rest.
};

/// Lays a level out as a match in that mode would, and asks who can get where.
[[nodiscard]] MapSurvey surveyMap(const Level& level, const Rules& rules, Mode mode);

/// The mode to check a map for: the chosen one, or the map's own, or else survival if the map has even half of what
/// that needs. Such a map is played as a hunt, but its maker should hear what it lacks.
[[nodiscard]] Mode intendedMode(const Level& level, std::optional<Mode> chosen);

/// Everything that check-map warns of, which includes whatever a new match has to move or leave out. `chosen` is the
/// mode that the user asked for, if any. Load the map with the same rules. This takes time on a large map.
[[nodiscard]] std::vector<std::string> mapWarnings(const LoadedMap& map, const Rules& rules,
                                                   std::optional<Mode> chosen);

} // namespace stockade
