#include "shared/nav/flow_field.hpp"

// Building a field. First the grid is surveyed, row by row. Then a wave spreads from the goals, and settles each
// tile once, from the cheaper of its neighbours in the row and the cheaper in the column: the difference between
// the two tells the angle at which the wave came.
namespace stockade {

class FlowField::Wave {
public:
    Wave(FlowField& field, const Grid& grid, const BreachCost& breachCost)
        : field_(field), sheet_(field.growing_), grid_(grid), breachCost_(breachCost), stride_(grid.width() + 2) {}

    void resize() {
        sheet_.width = grid_.width();
        sheet_.height = grid_.height();
        sheet_.costs.assign(static_cast<std::size_t>(stride_ * (grid_.height() + 2)), Sheet::shut);
        sheet_.arrows.assign(sheet_.costs.size(), {});
    }

    void surveyRow(int y) {
        const int margin = field_.margin_;
        const Traffic traffic = field_.body_.traffic;
        const Traffic plan = breachCost_ ? Traffic::Breacher : traffic;
        std::fill_n(&sheet_.arrows[sheet_.cellOf({0, y})], sheet_.width, Arrow{});
        std::uint32_t* const row = &sheet_.costs[sheet_.cellOf({0, y})];
        const int width = sheet_.width;
        std::fill_n(row, width, unseen);
        for (int near = y - margin; near <= y + margin; ++near) {
            for (int x = -margin; x < width + margin; ++x) {
                if (!grid_.blocks({x, near}, traffic)) continue;
                const std::uint32_t mark = grid_.blocks({x, near}, plan) ? Sheet::shut : Sheet::solid;
                for (int at = std::max(x - margin, 0); at <= std::min(x + margin, width - 1); ++at) row[at] |= mark;
            }
        }
    }

    void seed() {
        const auto eachGoalCell = [&](auto visit) {
            const int margin = field_.margin_;
            for (const Footprint goal : field_.goals_) {
                Footprint{goal.corner - Tile{margin, margin}, goal.side + 2 * margin}.forEachTile([&](Tile tile) {
                    if (sheet_.contains(tile)) visit(sheet_.cellOf(tile));
                });
            }
        };
        field_.front_.reset(0, (static_cast<std::uint32_t>(mostBreachCost) + 3) * Sheet::perTile / grain);
        eachGoalCell([&](std::uint32_t cell) { sheet_.costs[cell] &= Sheet::solid; });
        eachGoalCell([&](std::uint32_t cell) { reachNeighbours(cell, 0); });
    }

    void settle(std::uint32_t cell) {
        std::uint32_t* const at = &sheet_.costs[cell];
        const int across = at[1] <= at[-1] ? 0 : 4;
        const int down = at[stride_] <= at[-stride_] ? 2 : 6;
        const std::uint32_t inRow = std::min(at[1], at[-1]);
        const std::uint32_t inColumn = std::min(at[stride_], at[-stride_]);
        const std::uint32_t low = std::min(inRow, inColumn);
        const std::uint32_t high = std::max(inRow, inColumn);
        const int major = inRow <= inColumn ? across : down;
        const int minor = inRow <= inColumn ? down : across;

        const std::uint32_t between = at[offsetOf(major) + offsetOf(minor)];
        const bool square = ((low | high | between | *at) & Sheet::solid) != 0;
        const Slant slant = slants[square ? squarely : std::min((high - low) / 2, squarely)];
        const std::uint32_t tollAndSolid = *at - queued;
        const std::uint32_t cost =
            std::min((low & ~Sheet::solid) + slant.cost, Sheet::highest - mostToll) + tollAndSolid;
        *at = cost;

        const int side = (minor - major + 8) % 8 == 2 ? 1 : -1;
        const bool diagonal = slant.minor > minorAtHalfAnEighth && between < cost;
        Arrow arrow{static_cast<std::int8_t>(compass[major].x * slant.major + compass[minor].x * slant.minor),
                    static_cast<std::int8_t>(compass[major].y * slant.major + compass[minor].y * slant.minor),
                    static_cast<std::uint8_t>((major + (diagonal ? side : 0) + 8) % 8)};
        if ((low & Sheet::solid) != 0) arrow.marks |= Arrow::barred;
        if (((at[stride_ + 1] | at[stride_ - 1] | at[1 - stride_] | at[-1 - stride_]) & Sheet::solid) != 0) {
            const int other = slant.minor > 0 ? minor : major;
            markCorners(arrow, at, side > 0 ? major : other, side > 0 ? other : major);
        }
        sheet_.arrows[cell] = arrow;
        reachNeighbours(cell, cost);
    }

private:
    /// Besides Sheet::shut and true costs, a tile holds one of these. `queued` has the tile's toll added.
    static constexpr std::uint32_t unseen = 0xFFFFFFFC;
    static constexpr std::uint32_t queued = 0xF0000000;
    static constexpr std::uint32_t mostToll = static_cast<std::uint32_t>(mostBreachCost + 1) * Sheet::perTile;
    static constexpr std::uint32_t grain = 16;

    /// How a wave crosses a tile whose two upstream neighbours differ in cost by twice the index.
    struct Slant {
        std::uint16_t cost; ///< Above the cheaper one's. Even.
        std::int8_t major;  ///< The share of the direction that is toward the cheaper one.
        std::int8_t minor;
    };
    static constexpr std::uint32_t squarely = Sheet::perTile / 2;
    static constexpr int minorAtHalfAnEighth = 48;
    static constexpr std::array<Slant, squarely + 1> slants = [] {
        std::array<Slant, squarely + 1> table{};
        constexpr int whole = squarely;
        constexpr auto unit = static_cast<int>(Arrow::unit);
        // The major and minor parts differ by the index, and are the sides of a right triangle on one tile.
        int minor = whole;
        for (int gap = 0; gap <= whole; ++gap) {
            const auto excess = [&](int part) { return part * part + (part + gap) * (part + gap) - whole * whole; };
            while (excess(minor) + excess(minor - 1) > 0 && minor > 0) --minor;
            table[gap] = {static_cast<std::uint16_t>(2 * (minor + gap)),
                          static_cast<std::int8_t>(((minor + gap) * unit + whole / 2) / whole),
                          static_cast<std::int8_t>((minor * unit + whole / 2) / whole)};
        }
        return table;
    }();

    [[nodiscard]] int offsetOf(int heading) const { return compass[heading].x + compass[heading].y * stride_; }

    /// `leftmost` and `rightmost` are the straight headings between which the arrow points; perhaps the same.
    void markCorners(Arrow& arrow, const std::uint32_t* at, int leftmost, int rightmost) const {
        const auto solid = [&](int heading) { return (at[offsetOf(heading % 8)] & Sheet::solid) != 0; };
        if (solid(leftmost + 7) && !solid(leftmost + 6)) arrow.marks |= Arrow::cornerLeft;
        if (solid(rightmost + 1) && !solid(rightmost + 2)) arrow.marks |= Arrow::cornerRight;
        arrow.corners = static_cast<std::uint8_t>((leftmost + 7) % 8 + 16 * (rightmost + 1));
    }

    void reachNeighbours(std::uint32_t cell, std::uint32_t cost) {
        const std::uint32_t key = std::max((cost + Sheet::perTile) / grain, field_.front_.key());
        for (const std::uint32_t next : {cell + 1, cell - 1, cell + stride_, cell - stride_}) {
            if (sheet_.costs[next] == unseen) {
                sheet_.costs[next] = queued;
                field_.front_.push(key, next);
            } else if (sheet_.costs[next] == (unseen | Sheet::solid)) {
                reachWall(next, key);
            }
        }
    }

    void reachWall(std::uint32_t cell, std::uint32_t key) {
        const Tile tile{static_cast<int>(cell % stride_) - 1, static_cast<int>(cell / stride_) - 1};
        const float tiles = breachCost_ ? breachToll(grid_, tile, field_.body_, breachCost_) : mostBreachCost;
        const auto toll = static_cast<std::uint32_t>(tiles * Sheet::perTile);
        sheet_.costs[cell] = queued + (toll | Sheet::solid);
        field_.front_.push(key + toll / grain, cell);
    }

    FlowField& field_;
    Sheet& sheet_;
    const Grid& grid_;
    const BreachCost& breachCost_;
    int stride_;
};

void FlowField::begin(std::span<const Footprint> goals) {
    goals_.assign(goals.begin(), goals.end());
    rowsSurveyed_ = 0;
    building_ = true;
}

int FlowField::advance(const Grid& grid, const BreachCost& breachCost, int workLimit) {
    if (!building_) return 0;
    Wave wave(*this, grid, breachCost);
    if (growing_.costs.empty() || growing_.width != grid.width() || growing_.height != grid.height()) {
        wave.resize();
        rowsSurveyed_ = 0;
    }
    int work = 0;
    while (rowsSurveyed_ < grid.height()) {
        if (work >= workLimit) return work;
        wave.surveyRow(rowsSurveyed_++);
        work += 1 + grid.width() * (2 * margin_ + 1) / 4;
        if (rowsSurveyed_ == grid.height()) wave.seed();
    }
    for (; !front_.empty(); ++work) {
        if (work >= workLimit) return work;
        wave.settle(front_.pop());
    }
    std::swap(whole_, growing_);
    building_ = false;
    return work;
}

} // namespace stockade
