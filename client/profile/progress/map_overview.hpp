#pragma once

#include "shared/world/map/grid.hpp"

#include <string>
#include <vector>

namespace stockade {

/// A map at low resolution, with a letter for each cell. The minimap and the paper map are drawn from it, and the
/// journal stores it.
struct MapOverview {
    /// The limit on width and height. A larger map has several tiles to a cell.
    static constexpr int maxCells = 160;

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
    /// Coordinates are clamped to the edges. The overview must not be empty.
    [[nodiscard]] char at(int x, int y) const;
};

[[nodiscard]] MapOverview overviewOf(const Grid& grid);

} // namespace stockade
