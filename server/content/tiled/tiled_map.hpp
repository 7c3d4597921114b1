#pragma once

#include "server/content/map_file.hpp"
#include "server/content/tiled/limits.hpp"

#include <filesystem>
#include <functional>
#include <istream>
#include <memory>

namespace stockade::tiled {

/// The newest value of a map's `stockade_format` property that this release reads. A map without one is format 1.
inline constexpr int mapFormat = 1;

/// Opens a file, or throws BadInput that names it.
using FileSource = std::function<std::unique_ptr<std::istream>(const std::filesystem::path& path)>;

struct MapFiles {
    std::filesystem::path map;
    FileSource source;
    std::optional<std::filesystem::path> project; ///< Whose classes give defaults to the map's properties.
};

/// Reads an orthogonal map, with the tilesets and templates that it names. Throws BadInput.
[[nodiscard]] LoadedMap readMap(const MapFiles& files, const Rules& rules, const Limits& limits = {});

} // namespace stockade::tiled
