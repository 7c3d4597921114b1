// AI level of detail.
//
// Most of a large horde is off every screen, and need not think 60 times a second. In a match of over 500 creatures,
// one that no player could be looking at thinks on one tick in four. It still moves on every tick. Who thinks depends
// only on the world, never on the clock or the load, so a match stays deterministic.
#pragma once

#include "server/sim/state/world.hpp"
#include "shared/world/errors/hot_assert.hpp"

namespace stockade {

class LevelOfDetail {
public:
    static constexpr int maxAtFullDetail = 500;
    static constexpr std::size_t unwatchedPeriod = 4; ///< Ticks from one thought to the next.
    /// So many consecutive rows of units think on the same tick, which a processor predicts far better than a scatter.
    static constexpr std::size_t rowsPerRun = 32;

    explicit LevelOfDetail(Box bounds);

    /// Call once a tick, before thinksNow().
    void refresh(const World& world);
    /// Whether the unit in that row of World::units thinks on this tick.
    [[nodiscard]] bool thinksNow(std::size_t row, const Unit& unit) const {
        return fullDetail_ || (row / rowsPerRun + tick_) % unwatchedPeriod == 0 || isWatched(unit.position);
    }

private:
    static int cellAt(float pixels) { return static_cast<int>(pixels / (4 * tileSize)); }
    [[nodiscard]] bool isWatched(Vec2 point) const {
        STOCKADE_HOT_ASSERT(bounds_.contains(point));
        return watched_[cellAt(point.y) * columns_ + cellAt(point.x)] != 0;
    }

    Box bounds_;
    int columns_;
    std::vector<std::uint8_t> watched_; ///< For each square of four tiles: whether it is in or near a player's view.
    bool fullDetail_ = true;
    std::uint32_t tick_ = 0;
};

} // namespace stockade
