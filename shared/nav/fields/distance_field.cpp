#include "shared/nav/fields/distance_field.hpp"

namespace stockade {
namespace {

constexpr std::uint16_t unreachedSteps = 0xFFFF;

} // namespace

DistanceField::DistanceField(int reach) : reach_(std::clamp(reach, 1, 127)) {}

std::optional<std::size_t> DistanceField::indexIn(const Distances& field, Tile tile) const {
    const Footprint square = squareRound(field.root, reach_);
    if (field.steps.empty() || !square.contains(tile)) return std::nullopt;
    return (tile.y - square.corner.y) * square.side + tile.x - square.corner.x;
}

int DistanceField::follow(const WalkMap& map, Tile root, int workLimit) {
    if (queue_.empty()) {
        const bool current =
            !finished_.steps.empty() && finished_.root == root && finished_.mapVersion == map.version();
        if (current || workLimit <= 0) return 0;
        const int side = 2 * reach_ + 1;
        building_.root = root;
        building_.mapVersion = map.version();
        building_.steps.assign(static_cast<std::size_t>(side * side), unreachedSteps);
        building_.steps[*indexIn(building_, root)] = 0;
        queue_.push_back(root);
        head_ = 0;
    }
    int work = 0;
    for (; head_ < queue_.size() && work < workLimit; ++head_, ++work) {
        const Tile from = queue_[head_];
        const auto further = static_cast<std::uint16_t>(building_.steps[*indexIn(building_, from)] + 1);
        for (const Tile step : straightSteps) {
            const auto index = indexIn(building_, from + step);
            if (!index || building_.steps[*index] != unreachedSteps || !map.open(from + step)) continue;
            building_.steps[*index] = further;
            queue_.push_back(from + step);
        }
    }
    if (head_ == queue_.size()) {
        std::swap(finished_, building_);
        queue_.clear();
    }
    return work;
}

std::optional<int> DistanceField::steps(Tile tile) const {
    const auto index = indexIn(finished_, tile);
    if (!index || finished_.steps[*index] == unreachedSteps) return std::nullopt;
    return finished_.steps[*index];
}

std::optional<Tile> DistanceField::next(Tile tile, Tile preferred) const {
    const auto here = steps(tile);
    if (!here) return std::nullopt;
    std::optional<Tile> nearer;
    for (const Tile step : straightSteps) {
        if (steps(tile + step) == *here - 1 && (!nearer || step == preferred)) nearer = tile + step;
    }
    return nearer;
}

} // namespace stockade
