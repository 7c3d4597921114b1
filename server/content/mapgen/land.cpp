#include "server/content/mapgen/land.hpp"

#include "server/content/spelling.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stockade::mapgen {

Land landNamed(std::string_view name) {
    const auto* const found = std::ranges::find(landNames, canonicalName(name));
    if (found != landNames.end()) return static_cast<Land>(found - landNames.begin());
    throw BadInput(
        fmt::format("there is no land called {}; the lands are: {}", excerpt(name), fmt::join(landNames, ", ")));
}

bool namesGeneratedMap(std::string_view map) { return canonicalName(map.substr(0, map.find(':'))) == "generated"; }

std::optional<Land> landAskedBy(std::string_view generatedMap) {
    const std::size_t colon = generatedMap.find(':');
    if (colon == std::string_view::npos) return std::nullopt;
    return landNamed(generatedMap.substr(colon + 1));
}

std::string generatedMapName(std::optional<Land> land) {
    return land ? fmt::format("generated:{}", landNames[rowOf(*land)]) : "generated";
}

} // namespace stockade::mapgen
