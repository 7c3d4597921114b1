#pragma once

#include "shared/world/map/tile.hpp"

#include <algorithm>
#include <array>
#include <vector>

// The generator measures in tiles, not pixels: the point (3, 4) is the middle of the tile in column 3 and row 4.
namespace stockade::mapgen {

constexpr Vec2 pointOf(Tile tile) { return {static_cast<float>(tile.x), static_cast<float>(tile.y)}; }
constexpr Tile nearestTile(Vec2 point) { return tileAt((point + Vec2{0.5F, 0.5F}) * tileSize); }

/// Steps between two tiles for one who may go diagonally.
constexpr int ringsApart(Tile a, Tile b) { return std::max({a.x - b.x, b.x - a.x, a.y - b.y, b.y - a.y}); }

/// The four straight steps come first.
inline constexpr std::array<Tile, 8> neighbourSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

inline constexpr float unreached = 1e9F;

/// A value for each tile of a square map.
template <class Value>
class TileTable {
public:
    TileTable(int side, Value value) : side_(side), values_(static_cast<std::size_t>(side) * side, value) {}

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] bool contains(Tile tile) const { return Footprint{{}, side_}.contains(tile); }
    Value& operator[](Tile tile) { return values_[tile.y * side_ + tile.x]; }
    const Value& operator[](Tile tile) const { return values_[tile.y * side_ + tile.x]; }

    /// Row by row.
    template <class Visit>
    void forEachTile(Visit visit) const {
        Footprint{{}, side_}.forEachTile(visit);
    }

private:
    int side_;
    std::vector<Value> values_;
};

/// How far each tile is from the nearest one that has a value, to within 8%: a chamfer transform, in two sweeps.
template <class Value>
[[nodiscard]] TileTable<float> distancesTo(const TileTable<Value>& table, Value value) {
    TileTable<float> distances(table.side(), unreached);
    const auto relax = [&](Tile tile, int back) {
        float least = table[tile] == value ? 0 : distances[tile];
        for (const Tile step : {Tile{back, 0}, Tile{0, back}, Tile{1, back}, Tile{-1, back}}) {
            if (!table.contains(tile + step)) continue;
            least = std::min(least, distances[tile + step] + (step.x != 0 && step.y != 0 ? 1.414F : 1));
        }
        distances[tile] = least;
    };
    table.forEachTile([&](Tile tile) { relax(tile, -1); });
    table.forEachTile([&](Tile tile) { relax(Tile{table.side() - 1, table.side() - 1} - tile, 1); });
    return distances;
}

} // namespace stockade::mapgen
