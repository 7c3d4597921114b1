#pragma once

#include "shared/world/map/level.hpp"
#include "shared/world/rules.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

struct LayerCount {
    std::string name;
    std::size_t tiles = 0; ///< How many are not empty.

    friend bool operator==(const LayerCount&, const LayerCount&) = default;
};

struct LoadedMap {
    Level level;                       ///< Named as its file, less the extension. Its kinds may be unknown ones.
    std::vector<LayerCount> layers;    ///< The tile layers, from the bottom up.
    std::vector<std::string> warnings; ///< What was passed over in reading. They quote the map's own text.
    std::map<std::string, Vec2> warningPlaces; ///< For those of the warnings that name a place.
};

/// One of shippedMaps(), in any letter case, or the path of a Tiled map. Throws BadInput, naming the file and line.
/// Pass the rules of the match: they say which classes of tiles and shapes are kinds of thing.
/// The names `generated` and `generated:LAND` give a map that is made from the seed.
[[nodiscard]] LoadedMap loadMap(const std::string& nameOrPath, const Rules& rules, std::uint64_t seed = 1);

/// The same, for the default rules.
[[nodiscard]] LoadedMap loadMap(const std::string& nameOrPath);

/// The names of the maps that come with the game, sorted.
[[nodiscard]] std::vector<std::string> shippedMaps();

[[nodiscard]] std::string_view defaultMap(Mode mode);

} // namespace stockade
