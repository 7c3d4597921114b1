#include "shared/nav/fields/fast_marching.hpp"

#include "shared/world/errors/hot_assert.hpp"

namespace stockade {
namespace {

// What a cell holds until it has a cost, with IntegrationField::solid added for a wall.
constexpr std::uint32_t unseenCell = 0xFFFFFFFC;
constexpr std::uint32_t touchedCell = 0xFFFFFFF8;

constexpr std::size_t cellsPerBatch = 64;
constexpr std::uint32_t dangerParts = DangerMap::stepsPerTile;
constexpr auto costliestStep =
    (static_cast<std::uint32_t>(maxBreachCost) + 2 + 256 / dangerParts) * EikonalStep::costPerTile;

} // namespace

void FastMarching::begin(std::span<const Footprint> goals, const DangerMap& danger) {
    goals_.assign(goals.begin(), goals.end());
    danger_ = danger;
    rowsMarked_ = 0;
    seeded_ = false;
}

int FastMarching::advance(const Grid& grid, const BreachCost& breachCost, int workLimit) {
    if (field_.costs.empty() || field_.width != grid.width() || field_.height != grid.height()) {
        field_.width = grid.width();
        field_.height = grid.height();
        field_.costs.assign(static_cast<std::size_t>(field_.stride() * (grid.height() + 2)), IntegrationField::closed);
        rowsMarked_ = 0;
        seeded_ = false;
    }
    int work = 0;
    for (; rowsMarked_ < grid.height(); ++rowsMarked_) {
        if (work >= workLimit) return work;
        markSolidTiles(grid, breachCost != nullptr, rowsMarked_);
        work += 1 + grid.width() * (2 * marginOf(body_) + 1) / 8;
    }
    if (!seeded_) seed();
    while (work < workLimit && !finished()) {
        Bucket& bucket = nextBucket();
        const auto count =
            std::min({bucket.cells.size() - bucket.taken, cellsPerBatch, static_cast<std::size_t>(workLimit - work)});
        STOCKADE_HOT_ASSERT(count <= waiting_);
        bucket.taken += count;
        waiting_ -= count;
        spreadFrom({&bucket.cells[bucket.taken - count], count}, grid, breachCost);
        work += static_cast<int>(count);
    }
    return work;
}

void FastMarching::markSolidTiles(const Grid& grid, bool breaching, int y) {
    const int margin = marginOf(body_);
    const int width = field_.width;
    const Mover mover = body_.mover;
    std::uint32_t* const row = &field_.costs[field_.cellOf({0, y})];
    std::fill_n(row, width, unseenCell);
    for (int near = y - margin; near <= y + margin; ++near) {
        for (int x = -margin; x < width + margin; ++x) {
            if (!grid.blocks({x, near}, mover)) continue;
            const bool breakable = breaching && !grid.blocks({x, near}, Mover::Breacher);
            for (int at = std::max(x - margin, 0); at <= std::min(x + margin, width - 1); ++at) {
                row[at] |= breakable ? IntegrationField::solid : IntegrationField::closed;
            }
        }
    }
}

void FastMarching::seed() {
    for (Bucket& bucket : ring_) bucket.clear();
    deferred_.clear();
    key_ = 0;
    Bucket& first = ring_[0];
    const int margin = marginOf(body_);
    for (const Footprint goal : goals_) {
        // A large body has arrived when its square meets the goal: on open ground if it can, else up against it.
        const Footprint square{goal.corner - Tile{margin, margin}, goal.side + 2 * margin};
        const auto isSolid = [&](Tile tile) {
            return (field_.costs[field_.cellOf(tile)] & IntegrationField::solid) != 0;
        };
        bool anyOpen = false;
        square.forEachTile([&](Tile tile) { anyOpen = anyOpen || (field_.contains(tile) && !isSolid(tile)); });
        square.forEachTile([&](Tile tile) {
            if (!field_.contains(tile) || (anyOpen && isSolid(tile))) return;
            field_.costs[field_.cellOf(tile)] &= IntegrationField::solid;
            first.cells.push_back(field_.cellOf(tile));
        });
    }
    waiting_ = first.cells.size();
    seeded_ = true;
}

FastMarching::Bucket& FastMarching::nextBucket() {
    while (true) {
        Bucket& bucket = ring_[key_ % ring_.size()];
        for (; !deferred_.empty() && deferred_.front() >> 32U <= key_; ++waiting_) {
            bucket.cells.push_back(static_cast<std::uint32_t>(deferred_.front()));
            std::pop_heap(deferred_.begin(), deferred_.end(), std::greater());
            deferred_.pop_back();
        }
        if (bucket.taken < bucket.cells.size()) return bucket;
        bucket.clear();
        key_ = waiting_ > 0 ? key_ + 1 : static_cast<std::uint32_t>(deferred_.front() >> 32U);
    }
}

/// Gives a cell a cost that may lie beyond the ring.
void FastMarching::defer(std::uint32_t cell, std::uint32_t cost) {
    field_.costs[cell] = cost;
    deferred_.push_back(std::uint64_t{cost / bucketWidth} << 32U | cell);
    std::push_heap(deferred_.begin(), deferred_.end(), std::greater());
}

// Gives costs to the unseen neighbours of some cells. A processor cannot predict which neighbours are unseen, so the
// first loop gathers them without branching, and the second costs them.
void FastMarching::spreadFrom(std::span<const std::uint32_t> cells, const Grid& grid, const BreachCost& breachCost) {
    std::uint32_t* const costs = field_.costs.data();
    const std::uint32_t stride = field_.stride();
    std::array<std::uint32_t, 4 * cellsPerBatch + 1> fresh;
    std::size_t count = 0;
    const auto gather = [&](std::uint32_t cell) {
        const std::uint32_t unseen = (costs[cell] & ~IntegrationField::solid) == unseenCell ? 1 : 0;
        costs[cell] -= unseen * (unseenCell - touchedCell);
        fresh[count] = cell;
        count += unseen;
    };
    for (const std::uint32_t cell : cells)
        gather(cell + 1), gather(cell - 1), gather(cell + stride), gather(cell - stride);

    const std::uint32_t lowestKey = key_;
    const bool anyDanger = !danger_.cells.empty();
    for (const std::uint32_t cell : std::span(fresh).first(count)) {
        const std::uint32_t inRow = std::min(costs[cell + 1], costs[cell - 1]);
        const std::uint32_t inColumn = std::min(costs[cell + stride], costs[cell - stride]);
        const std::uint32_t cheaper = std::min(inRow, inColumn);
        const std::uint32_t costlier = inRow ^ inColumn ^ cheaper;
        const std::uint32_t wall = costs[cell] & IntegrationField::solid;
        const std::uint32_t squarely = (inRow | inColumn | wall) & IntegrationField::solid;
        const std::uint32_t before =
            std::min(cheaper & ~IntegrationField::solid, IntegrationField::highest - costliestStep);
        const std::uint32_t cost = before + eikonalStep(cheaper, costlier, squarely).cost;
        if (wall != 0 || anyDanger) [[unlikely]] {
            const Tile tile{static_cast<int>(cell % stride) - 1, static_cast<int>(cell / stride) - 1};
            const std::uint32_t weight = dangerParts + danger_.at(tile);
            if (wall != 0 || weight > dangerParts) {
                const EikonalStep step =
                    eikonalStep(cheaper, unweighted(cheaper, costlier, weight, dangerParts), squarely);
                const float penalty = wall == 0    ? 0
                                      : breachCost ? breachPenalty(grid, tile, body_, breachCost)
                                                   : maxBreachCost;
                const std::uint32_t added =
                    step.cost * weight / dangerParts + static_cast<std::uint32_t>(penalty * EikonalStep::costPerTile);
                defer(cell, ((before + added) & ~IntegrationField::solid) | wall);
                continue;
            }
        }
        costs[cell] = cost;
        Bucket& bucket = ring_[std::max(cost / bucketWidth, lowestKey) % ring_.size()];
        bucket.cells.push_back(cell);
        ++waiting_;
    }
}

} // namespace stockade
