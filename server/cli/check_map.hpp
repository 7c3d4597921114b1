#pragma once

#include "server/content/rule_layer.hpp"
#include "shared/world/standing.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace stockade {

struct CheckMapOptions {
    std::string map; ///< A name or a path.
    std::vector<RuleLayer> layers;
    std::optional<std::filesystem::path> preview; ///< To write, ending in .png or .svg.
    std::optional<Mode> mode;                     ///< To check for, instead of the map's own.
    std::uint64_t seed = 1;                       ///< Of a generated map.
    bool json = false;
};

/// Prints what a map holds and what would spoil a match on it. Gives the exit status, or throws BadInput.
int checkMap(const CheckMapOptions& options);

} // namespace stockade
