#pragma once

#include "server/content/tiled/document.hpp"

#include <cstdint>
#include <vector>

namespace stockade::tiled {

/// A tile's number within a map; 0 is no tile.
using Gid = std::uint32_t;

/// The top four bits of a saved gid say how the tile is flipped.
inline constexpr Gid largestGid = 0x0FFFFFFF;
inline constexpr Gid flippedAcross = 0x80000000;
inline constexpr Gid flippedDown = 0x40000000;
inline constexpr Gid flippedDiagonally = 0x20000000; ///< Which is done first.

/// The gids in `holder`, row by row. The holder is a layer's `data` or one of its chunks.
/// No more is inflated than `count` tiles take, and any other number of them is refused.
[[nodiscard]] std::vector<Gid> decodeTiles(const Element& data, const Element& holder, std::size_t count);

/// An element's "gid" attribute.
[[nodiscard]] Gid gidOf(const Element& element);

} // namespace stockade::tiled
