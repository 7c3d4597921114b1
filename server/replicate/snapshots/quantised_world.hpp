#pragma once

#include "shared/protocol/snapshots/snapshot.hpp"

namespace stockade {

/// A rectangle in the steps of UnitState, which is quicker to test against than a Box.
struct Patch {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    [[nodiscard]] static Patch covering(Box box);
    [[nodiscard]] Box box() const;
    /// The least that covers both.
    [[nodiscard]] Patch joined(Patch other) const;
    [[nodiscard]] bool contains(std::uint32_t pointX, std::uint32_t pointY) const {
        return (unsigned{pointX - x <= width} & unsigned{pointY - y <= height}) != 0;
    }
};

/// Covers the patches with ones that are at least two pixels apart.
[[nodiscard]] std::vector<Patch> clustersOf(std::span<const Patch> patches);

/// The units that anyone can see, quantised once for all clients and sorted into cells.
class Census {
public:
    struct Entry {
        UnitState state;
        std::uint32_t counted = 0; ///< The last round that saw it.
        std::uint32_t changed = 0; ///< The last round that saw it differ.
        std::uint32_t mark = 0;    ///< For the one viewer who is reading; see newMark().
    };

    explicit Census(const Grid& grid);

    /// Starts a round, of the units in or near the patches.
    void begin(std::span<const Patch> patches);
    [[nodiscard]] bool wants(Vec2 position) const {
        return cells_[cellOf(stepsOf(position.x), stepsOf(position.y))].wanted == round_;
    }
    /// Counts those of the units that it wants.
    void take(std::span<const UnitSighting> units);
    /// Call it for every tick's departures, whether or not a round is taken.
    void note(std::span<const Departure> departures);

    [[nodiscard]] std::uint32_t round() const { return round_; }
    /// By UnitSighting::index, for a unit that some round has counted.
    [[nodiscard]] Entry& operator[](std::uint32_t index) { return entries_[index]; }
    /// Why a unit is not in this round.
    [[nodiscard]] Fate fateOf(std::uint32_t index, std::uint32_t serial) const;
    /// A mark that no entry has.
    [[nodiscard]] std::uint32_t newMark() { return ++lastMark_; }

    /// The indexes of the units without a mark, in a patch that lies within those of this round. They are good until
    /// the next call.
    [[nodiscard]] std::span<const std::uint32_t> unmarkedIn(Patch patch, std::uint32_t mark);

private:
    static constexpr unsigned cellShift = 8; ///< 128 px.

    struct Resident {
        std::uint32_t index = 0;
        std::uint32_t x = 0;
        std::uint32_t y = 0;
    };
    struct Cell {
        std::uint32_t wanted = 0; ///< In this round.
        std::vector<Resident> residents;
    };

    [[nodiscard]] std::uint32_t columnOf(std::uint32_t x) const { return std::min(x >> cellShift, columns_ - 1); }
    [[nodiscard]] std::uint32_t lineOf(std::uint32_t y) const { return std::min(y >> cellShift, lines_ - 1); }
    [[nodiscard]] std::uint32_t cellOf(std::uint32_t x, std::uint32_t y) const {
        return lineOf(y) * columns_ + columnOf(x);
    }

    template <class Visit>
    void forEachCell(Patch patch, Visit visit) {
        const std::uint32_t lastColumn = columnOf(patch.x + patch.width);
        const std::uint32_t lastLine = lineOf(patch.y + patch.height);
        for (std::uint32_t line = lineOf(patch.y); line <= lastLine; ++line) {
            for (std::uint32_t column = columnOf(patch.x); column <= lastColumn; ++column) {
                visit(cells_[line * columns_ + column]);
            }
        }
    }

    std::uint32_t columns_;
    std::uint32_t lines_;
    std::vector<Cell> cells_;
    std::vector<Entry> entries_;
    std::vector<Departure> departed_; ///< The last to leave each index.
    std::vector<std::uint32_t> unmarked_;
    std::uint32_t round_ = 0;
    std::uint32_t lastMark_ = 0;
};

} // namespace stockade
