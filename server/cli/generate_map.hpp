#pragma once

#include "server/content/mapgen/map_generator.hpp"

#include <filesystem>

namespace stockade {

struct GenerateMapOptions {
    std::optional<std::filesystem::path> file; ///< To write, ending in .tmx.
    std::optional<std::uint64_t> seed;
    std::optional<std::string> land;
    int side = mapgen::usualSide;
    bool json = false;
};

/// Writes a generated map for Tiled, and says what it is. Gives the exit status, or throws.
int writeGeneratedMap(const GenerateMapOptions& options);

} // namespace stockade
