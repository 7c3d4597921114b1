#pragma once

#include "server/content/map_file.hpp"
#include "server/content/tiled/limits.hpp"

#include <filesystem>
#include <functional>

namespace stockade::tiled {

/// The newest value of a map's `stockade_format` property that this release reads. A map without one is format 1.
inline constexpr int mapFormat = 1;

/// Gives the bytes of a file, as readFile does.
using FileSource = std::function<std::string(const std::filesystem::path& path, std::size_t mostBytes)>;

/// Reads an orthogonal map, with the tilesets and templates that it names. Throws BadInput.
[[nodiscard]] LoadedMap readMap(const std::filesystem::path& path, const FileSource& source, const Limits& limits = {});

} // namespace stockade::tiled
