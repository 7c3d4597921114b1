// The update step of fast marching: the eikonal equation, solved for one tile.
//
// A plane wave reaches a tile from between two neighbours, one in its row and one in its column. The difference between
// their costs gives the wave's angle, and so the tile's own cost and the direction back to the goal. The solutions are
// tabled in whole numbers, so that every machine gets the same field.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace stockade {

struct EikonalStep {
    static constexpr std::uint32_t costPerTile = 256;
    static constexpr int unit = 127;

    std::uint16_t cost = 0; ///< Added to the cheaper neighbour's. It is even, to leave the lowest bit for a flag.
    std::int8_t major = 0;  ///< The direction's component toward the cheaper neighbour; `unit` stands for 1.
    std::int8_t minor = 0;  ///< Its component toward the costlier neighbour.
};

/// Indexed by half the difference between the neighbours' costs. The last is a wave along a row or a column.
inline constexpr auto eikonalSteps = [] {
    constexpr int whole = EikonalStep::costPerTile / 2;
    std::array<EikonalStep, whole + 1> table{};
    // The two parts are the sides of a right triangle on one tile, and differ as the costs do.
    int minor = whole;
    for (int gap = 0; gap <= whole; ++gap) {
        const auto excess = [&](int part) { return part * part + (part + gap) * (part + gap) - whole * whole; };
        while (minor > 0 && excess(minor) + excess(minor - 1) > 0) --minor;
        table[gap] = {static_cast<std::uint16_t>(2 * (minor + gap)),
                      static_cast<std::int8_t>(((minor + gap) * EikonalStep::unit + whole / 2) / whole),
                      static_cast<std::int8_t>((minor * EikonalStep::unit + whole / 2) / whole)};
    }
    return table;
}();

/// `squarely` is 1 to ignore the costlier neighbour, else 0.
constexpr EikonalStep eikonalStep(std::uint32_t cheaper, std::uint32_t costlier, std::uint32_t squarely) {
    return eikonalSteps[std::min(((costlier - cheaper) / 2) | (squarely * EikonalStep::costPerTile),
                                 EikonalStep::costPerTile / 2)];
}

/// On ground that is `weight` times as costly as usual, a wave at a given angle leaves `weight` times the difference
/// between two neighbours. This gives the costlier neighbour as it would be on usual ground. The weight is in `parts`.
constexpr std::uint32_t unweighted(std::uint32_t cheaper, std::uint32_t costlier, std::uint32_t weight,
                                   std::uint32_t parts) {
    return cheaper + static_cast<std::uint32_t>(std::uint64_t{costlier - cheaper} * parts / weight);
}

} // namespace stockade
