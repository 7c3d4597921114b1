#pragma once

#include "shared/math/random.hpp"
#include "shared/world/map/tile.hpp"

// Variety that follows from the place alone, so that every player sees the same flower on the same tile.
namespace stockade {

/// A generator seeded by the tile. Each `use` gives an independent sequence.
constexpr Random randomAt(Tile tile, std::uint32_t use = 0) {
    return Random((std::uint64_t{static_cast<std::uint32_t>(tile.x)} << 40U) ^
                  (std::uint64_t{static_cast<std::uint32_t>(tile.y)} << 16U) ^ use);
}

/// Value noise from 0 to 1, with features about `tiles` tiles wide.
constexpr float patchiness(Vec2 place, float tiles, std::uint32_t use) {
    const Vec2 point = place / tiles;
    const Tile cell = tileAt(point);
    const Vec2 share = (point - cornerOf(cell)) / tileSize;
    const auto at = [&](int x, int y) { return randomAt(cell + Tile{x, y}, use).fraction(); };
    const auto blend = [](float a, float b, float t) { return a + (b - a) * t * t * (3 - 2 * t); };
    return blend(blend(at(0, 0), at(1, 0), share.x), blend(at(0, 1), at(1, 1), share.x), share.y);
}

constexpr float patchiness(Tile tile, float tiles, std::uint32_t use) { return patchiness(cornerOf(tile), tiles, use); }

} // namespace stockade
