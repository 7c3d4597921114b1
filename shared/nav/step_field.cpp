#include "shared/nav/step_field.hpp"

namespace stockade {
namespace {

constexpr std::uint16_t unreachedSteps = 0xFFFF;

} // namespace

StepField::StepField(int reach) : reach_(std::clamp(reach, 1, 127)) {}

std::optional<std::size_t> StepField::indexIn(const Sheet& sheet, Tile tile) const {
    const Footprint square = squareRound(sheet.root, reach_);
    if (sheet.steps.empty() || !square.contains(tile)) return std::nullopt;
    return (tile.y - square.corner.y) * square.side + tile.x - square.corner.x;
}

int StepField::follow(const WalkMap& map, Tile root, int workLimit) {
    if (queue_.empty()) {
        const bool current = !whole_.steps.empty() && whole_.root == root && whole_.mapVersion == map.version();
        if (current || workLimit <= 0) return 0;
        const int side = 2 * reach_ + 1;
        growing_.root = root;
        growing_.mapVersion = map.version();
        growing_.steps.assign(static_cast<std::size_t>(side * side), unreachedSteps);
        growing_.steps[*indexIn(growing_, root)] = 0;
        queue_.push_back(root);
        head_ = 0;
    }
    int work = 0;
    for (; head_ < queue_.size() && work < workLimit; ++head_, ++work) {
        const Tile from = queue_[head_];
        const auto further = static_cast<std::uint16_t>(growing_.steps[*indexIn(growing_, from)] + 1);
        for (const Tile step : straightSteps) {
            const auto index = indexIn(growing_, from + step);
            if (!index || growing_.steps[*index] != unreachedSteps || !map.open(from + step)) continue;
            growing_.steps[*index] = further;
            queue_.push_back(from + step);
        }
    }
    if (head_ == queue_.size()) {
        std::swap(whole_, growing_);
        queue_.clear();
    }
    return work;
}

std::optional<int> StepField::steps(Tile tile) const {
    const auto index = indexIn(whole_, tile);
    if (!index || whole_.steps[*index] == unreachedSteps) return std::nullopt;
    return whole_.steps[*index];
}

std::optional<Tile> StepField::next(Tile tile, Tile preferred) const {
    const auto here = steps(tile);
    if (!here) return std::nullopt;
    std::optional<Tile> nearer;
    for (const Tile step : straightSteps) {
        if (steps(tile + step) == *here - 1 && (!nearer || step == preferred)) nearer = tile + step;
    }
    return nearer;
}

} // namespace stockade
