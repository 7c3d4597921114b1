#pragma once

#include "shared/world/map/grid.hpp"

#include <cstddef>

namespace stockade::tiled {

/// Past any of these a map is refused, before the memory that it asks for is taken.
struct Limits {
    int side = maxMapSide;                       ///< Tiles across or down.
    std::size_t cells = std::size_t{1} << 27U;   ///< In all tile layers together, empty ones included.
    std::size_t covered = std::size_t{1} << 27U; ///< Tiles under shapes and oversized tiles, overlaps included.
    std::size_t objects = 1'000'000;             ///< Drawn or painted.
    std::size_t bytes = std::size_t{128} << 20U; ///< Of the map, its tilesets and its templates together.
    std::size_t files = 4096;
    std::size_t markup = 10'000'000; ///< Elements and attributes in one file.
};

inline constexpr int deepestNesting = 64;            ///< Of groups, and of templates.
inline constexpr std::size_t longestName = 255;      ///< Bytes.
inline constexpr std::size_t longestTag = 4U << 20U; ///< Bytes of one XML tag with its attributes.
inline constexpr double farthest = 1e7;              ///< Of a coordinate or a size, in the map's own pixels.

} // namespace stockade::tiled
