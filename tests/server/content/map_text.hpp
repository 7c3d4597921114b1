#pragma once

#include "server/content/tiled/tiled_map.hpp"
#include "tests/support/drawn_grid.hpp"

#include <cstdint>
#include <map>

// Tiled files written out in tests, and read without a disk.
namespace stockade {

using TiledFiles = std::map<std::string, std::string>;

[[nodiscard]] const Rules& usualRules();

/// Reads the file called "map", in the one called "project" if there is one, or throws BadInput.
[[nodiscard]] LoadedMap readTiled(const TiledFiles& files, const tiled::Limits& limits = {});
[[nodiscard]] LoadedMap readTiled(const std::string& map);

/// Why that file is refused; empty if it is not.
[[nodiscard]] std::string refusalOf(const TiledFiles& files, const tiled::Limits& limits = {});
[[nodiscard]] std::string refusalOf(const std::string& map);

/// An XML map of 32 px tiles, in which gids 1 to 5 are grass, dirt, floor, water and rock, and 6 means nothing.
/// The body begins on line 3.
[[nodiscard]] std::string xmlMap(int width, int height, std::string_view body, std::string_view attributes = "");
[[nodiscard]] std::string csvLayer(std::string_view name, std::string_view csv, std::string_view attributes = "");

/// `compression` is "", "zlib", "gzip" or "zstd".
[[nodiscard]] std::string base64Tiles(const std::vector<std::uint32_t>& gids, std::string_view compression);

/// '.' is grass, ',' dirt, '_' floor, '~' water and '#' rock.
[[nodiscard]] Drawing terrainOf(const LoadedMap& map);

/// Each as "kind x,y".
[[nodiscard]] std::vector<std::string> objectsOf(const LoadedMap& map);

} // namespace stockade
