#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// Which parts of the map a player could be looking at. Creatures there think on every tick.
class Attention {
public:
    explicit Attention(Box bounds);

    void refresh(const World& world);
    /// The point must be on the map.
    [[nodiscard]] bool covers(Vec2 point) const { return watched_[cellAt(point.y) * columns_ + cellAt(point.x)] != 0; }

private:
    static int cellAt(float pixels) { return static_cast<int>(pixels / (4 * tileSize)); }

    Box bounds_;
    int columns_;
    std::vector<std::uint8_t> watched_;
};

} // namespace stockade
