// Generated maps.
//
// Noise alone gives ground that looks alike everywhere and may not be playable. So each land is composed as a maker
// would draw it: the large forms first, then lairs, roads that find their own way, the village, landmarks, and woods
// last. Noise only roughens the shapes. The result is then judged (fairness.hpp), and an unfair one is thrown away for
// the seed's next attempt.
//
// A recipe must give the same map on every platform. The generator therefore uses only Random, integers, and the
// operations on floats that IEEE 754 rounds exactly, and never makes two draws in one expression.
#pragma once

#include "server/content/mapgen/land.hpp"
#include "shared/world/map/level.hpp"

namespace stockade::mapgen {

// Tiles.
inline constexpr int minSide = 64;
inline constexpr int usualSide = 128;
inline constexpr int maxSide = 256;

struct Recipe {
    std::uint64_t seed = 0;
    std::optional<Land> land; ///< The seed's own if none is given.
    int side = usualSide;     ///< From minSide to maxSide.
};

/// A fair, square map for survival, with a name such as "thornwick_forest". Its trees come first, row by row.
[[nodiscard]] Level generateMap(const Recipe& recipe);

} // namespace stockade::mapgen
