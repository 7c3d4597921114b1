#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace stockade {

/// How a plane wave crosses a tile. It comes from between two neighbours, one in the tile's row and one in its
/// column, and the difference between their costs tells at what angle.
struct Slant {
    static constexpr std::uint32_t costPerTile = 256;
    static constexpr int unit = 127;

    std::uint16_t cost = 0; ///< Above the cheaper neighbour's. Always even.
    std::int8_t major = 0;  ///< The part of the way back that is toward the cheaper neighbour, of `unit`.
    std::int8_t minor = 0;
};

/// By half the difference in cost. The last is a wave that runs square along a row or a column.
inline constexpr auto slants = [] {
    constexpr int whole = Slant::costPerTile / 2;
    std::array<Slant, whole + 1> table{};
    // The two parts are the sides of a right triangle on one tile, and differ as the costs do.
    int minor = whole;
    for (int gap = 0; gap <= whole; ++gap) {
        const auto excess = [&](int part) { return part * part + (part + gap) * (part + gap) - whole * whole; };
        while (minor > 0 && excess(minor) + excess(minor - 1) > 0) --minor;
        table[gap] = {static_cast<std::uint16_t>(2 * (minor + gap)),
                      static_cast<std::int8_t>(((minor + gap) * Slant::unit + whole / 2) / whole),
                      static_cast<std::int8_t>((minor * Slant::unit + whole / 2) / whole)};
    }
    return table;
}();

/// `squarely` is 1 to ignore the dearer neighbour, else 0.
constexpr Slant slantBetween(std::uint32_t cheaper, std::uint32_t dearer, std::uint32_t squarely) {
    return slants[std::min(((dearer - cheaper) / 2) | (squarely * Slant::costPerTile), Slant::costPerTile / 2)];
}

} // namespace stockade
