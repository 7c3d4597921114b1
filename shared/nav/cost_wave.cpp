#include "shared/nav/cost_wave.hpp"

namespace stockade {
namespace {

// What a cell holds before its cost, with CostSheet::solid added for a wall.
constexpr std::uint32_t unseenCell = 0xFFFFFFFC;
constexpr std::uint32_t touchedCell = 0xFFFFFFF8;

constexpr std::size_t cellsPerBatch = 64;
constexpr auto dearestStep = static_cast<std::uint32_t>(mostBreachCost + 2) * Slant::costPerTile;

} // namespace

void CostWave::begin(std::span<const Footprint> goals) {
    goals_.assign(goals.begin(), goals.end());
    rowsSurveyed_ = 0;
    seeded_ = false;
}

int CostWave::advance(const Grid& grid, const BreachCost& breachCost, int workLimit) {
    if (sheet_.costs.empty() || sheet_.width != grid.width() || sheet_.height != grid.height()) {
        sheet_.width = grid.width();
        sheet_.height = grid.height();
        sheet_.costs.assign(static_cast<std::size_t>(sheet_.stride() * (grid.height() + 2)), CostSheet::shut);
        rowsSurveyed_ = 0;
        seeded_ = false;
    }
    int work = 0;
    for (; rowsSurveyed_ < grid.height(); ++rowsSurveyed_) {
        if (work >= workLimit) return work;
        surveyRow(grid, breachCost != nullptr, rowsSurveyed_);
        work += 1 + grid.width() * (2 * marginOf(body_) + 1) / 8;
    }
    if (!seeded_) seed();
    while (work < workLimit && !finished()) {
        Bucket& bucket = nextBucket();
        const auto count =
            std::min({bucket.cells.size() - bucket.taken, cellsPerBatch, static_cast<std::size_t>(workLimit - work)});
        bucket.taken += count;
        waiting_ -= count;
        spreadFrom({&bucket.cells[bucket.taken - count], count}, grid, breachCost);
        work += static_cast<int>(count);
    }
    return work;
}

void CostWave::surveyRow(const Grid& grid, bool breaching, int y) {
    const int margin = marginOf(body_);
    const int width = sheet_.width;
    const Traffic traffic = body_.traffic;
    std::uint32_t* const row = &sheet_.costs[sheet_.cellOf({0, y})];
    std::fill_n(row, width, unseenCell);
    for (int near = y - margin; near <= y + margin; ++near) {
        for (int x = -margin; x < width + margin; ++x) {
            if (!grid.blocks({x, near}, traffic)) continue;
            const bool breakable = breaching && !grid.blocks({x, near}, Traffic::Breacher);
            for (int at = std::max(x - margin, 0); at <= std::min(x + margin, width - 1); ++at) {
                row[at] |= breakable ? CostSheet::solid : CostSheet::shut;
            }
        }
    }
}

void CostWave::seed() {
    for (Bucket& bucket : ring_) bucket.clear();
    walls_.clear();
    key_ = 0;
    Bucket& first = ring_[0];
    const int margin = marginOf(body_);
    for (const Footprint goal : goals_) {
        // A large body has arrived when its square meets the goal: on open ground if it can, else up against it.
        const Footprint square{goal.corner - Tile{margin, margin}, goal.side + 2 * margin};
        const auto isSolid = [&](Tile tile) { return (sheet_.costs[sheet_.cellOf(tile)] & CostSheet::solid) != 0; };
        bool anyOpen = false;
        square.forEachTile([&](Tile tile) { anyOpen = anyOpen || (sheet_.contains(tile) && !isSolid(tile)); });
        square.forEachTile([&](Tile tile) {
            if (!sheet_.contains(tile) || (anyOpen && isSolid(tile))) return;
            sheet_.costs[sheet_.cellOf(tile)] &= CostSheet::solid;
            first.cells.push_back(sheet_.cellOf(tile));
        });
    }
    waiting_ = first.cells.size();
    seeded_ = true;
}

CostWave::Bucket& CostWave::nextBucket() {
    while (true) {
        Bucket& bucket = ring_[key_ % ring_.size()];
        for (; !walls_.empty() && walls_.front() >> 32U <= key_; ++waiting_) {
            bucket.cells.push_back(static_cast<std::uint32_t>(walls_.front()));
            std::pop_heap(walls_.begin(), walls_.end(), std::greater());
            walls_.pop_back();
        }
        if (bucket.taken < bucket.cells.size()) return bucket;
        bucket.clear();
        key_ = waiting_ > 0 ? key_ + 1 : static_cast<std::uint32_t>(walls_.front() >> 32U);
    }
}

// A front is ragged, so whether a neighbour is new cannot be predicted. Gathering the new ones first, and costing
// them after, leaves both loops without a branch but for walls.
void CostWave::spreadFrom(std::span<const std::uint32_t> cells, const Grid& grid, const BreachCost& breachCost) {
    std::uint32_t* const costs = sheet_.costs.data();
    const std::uint32_t stride = sheet_.stride();
    std::array<std::uint32_t, 4 * cellsPerBatch + 1> fresh;
    std::size_t count = 0;
    const auto gather = [&](std::uint32_t cell) {
        const std::uint32_t unseen = (costs[cell] & ~CostSheet::solid) == unseenCell ? 1 : 0;
        costs[cell] -= unseen * (unseenCell - touchedCell);
        fresh[count] = cell;
        count += unseen;
    };
    for (const std::uint32_t cell : cells)
        gather(cell + 1), gather(cell - 1), gather(cell + stride), gather(cell - stride);

    const std::uint32_t lowestKey = key_;
    for (const std::uint32_t cell : std::span(fresh).first(count)) {
        const std::uint32_t inRow = std::min(costs[cell + 1], costs[cell - 1]);
        const std::uint32_t inColumn = std::min(costs[cell + stride], costs[cell - stride]);
        const std::uint32_t cheaper = std::min(inRow, inColumn);
        const std::uint32_t dearer = inRow ^ inColumn ^ cheaper;
        const std::uint32_t wall = costs[cell] & CostSheet::solid;
        const Slant slant = slantBetween(cheaper, dearer, (inRow | inColumn | wall) & CostSheet::solid);
        std::uint32_t cost = std::min(cheaper & ~CostSheet::solid, CostSheet::highest - dearestStep) + slant.cost;
        if (wall != 0) [[unlikely]] {
            const Tile tile{static_cast<int>(cell % stride) - 1, static_cast<int>(cell / stride) - 1};
            const float toll = breachCost ? breachToll(grid, tile, body_, breachCost) : mostBreachCost;
            costs[cell] = cost += static_cast<std::uint32_t>(toll * Slant::costPerTile) | CostSheet::solid;
            walls_.push_back(std::uint64_t{cost / grain} << 32U | cell);
            std::push_heap(walls_.begin(), walls_.end(), std::greater());
            continue;
        }
        costs[cell] = cost;
        Bucket& bucket = ring_[std::max(cost / grain, lowestKey) % ring_.size()];
        bucket.cells.push_back(cell);
        ++waiting_;
    }
}

} // namespace stockade
