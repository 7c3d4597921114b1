#include "server/ai/level_of_detail.hpp"

#include "shared/world/view/view_area.hpp"

namespace stockade {

LevelOfDetail::LevelOfDetail(Box bounds)
    : bounds_(bounds), columns_(cellAt(bounds.max.x) + 1), watched_(columns_ * (cellAt(bounds.max.y) + 1)) {}

void LevelOfDetail::refresh(const World& world) {
    fullDetail_ = world.creatures <= maxAtFullDetail;
    tick_ = countOf(world.now);
    std::fill(watched_.begin(), watched_.end(), 0);
    for (const SpatialGrid::Entry& player : world.index.players.entries()) {
        const Box view = viewAbout(player.position, world.grid).grown(3 * tileSize);
        const Vec2 first = bounds_.nearestTo(view.min);
        const Vec2 last = bounds_.nearestTo(view.max);
        for (int row = cellAt(first.y); row <= cellAt(last.y); ++row) {
            std::fill_n(watched_.begin() + row * columns_ + cellAt(first.x), cellAt(last.x) - cellAt(first.x) + 1, 1);
        }
    }
}

} // namespace stockade
