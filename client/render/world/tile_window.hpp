#pragma once

#include "shared/world/map/tile.hpp"

#include <algorithm>
#include <vector>

namespace stockade {

/// Visits, row by row, the tiles that a box touches.
template <class Visit>
void forEachTileIn(Box box, Visit visit) {
    const Tile first = tileAt(box.min);
    const Tile last = tileAt(box.max);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) visit(Tile{x, y});
    }
}

/// A value for each tile in and around the view.
template <class T>
class TileWindow {
public:
    void cover(Box box, const T& value) {
        first_ = tileAt(box.min);
        last_ = tileAt(box.max);
        values_.assign(indexOf(last_) + 1, value);
    }

    /// A tile outside the box is clamped to it.
    T& operator[](Tile tile) { return values_[indexOf(tile)]; }
    const T& operator[](Tile tile) const { return values_[indexOf(tile)]; }

private:
    [[nodiscard]] std::size_t indexOf(Tile tile) const {
        const Tile from = Tile{std::clamp(tile.x, first_.x, last_.x), std::clamp(tile.y, first_.y, last_.y)} - first_;
        return static_cast<std::size_t>(from.y * (last_.x - first_.x + 1) + from.x);
    }

    Tile first_;
    Tile last_;
    std::vector<T> values_{T{}};
};

} // namespace stockade
