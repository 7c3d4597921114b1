#pragma once

#include "shared/world/grid.hpp"

#include <string>
#include <vector>

namespace stockade {

/// A map in little, a letter to a cell: what the minimap and the paper map are drawn from, and the journal keeps.
struct MapOverview {
    static constexpr int mostCells = 160; ///< Across and down. A larger map has several tiles to a cell.

    static constexpr char grass = '.';
    static constexpr char dirt = ':';
    static constexpr char floor = '_';
    static constexpr char water = '~';
    static constexpr char rock = '#';
    static constexpr char tree = 'T';
    static constexpr char building = 'H';
    static constexpr char wall = 'W';
    static constexpr char gate = 'G';

    std::vector<std::string> rows;

    friend bool operator==(const MapOverview&, const MapOverview&) = default;
    [[nodiscard]] int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
    [[nodiscard]] int height() const { return static_cast<int>(rows.size()); }
    /// Past an edge, the cell at that edge. The chart must not be empty.
    [[nodiscard]] char at(int x, int y) const;
};

[[nodiscard]] MapOverview overviewOf(const Grid& grid);

} // namespace stockade
