// The units of a snapshot, in bits.
//
// A move costs the error of a guess at where its unit is. The guess runs on from the unit's baseline, which is a round
// trip old, and in a jostling crowd its error grows with that age. So a move may instead be chained: coded against the
// snapshot before, for half the bits. If that snapshot was lost, the chained moves are too, and nothing else is.
//
// "golomb" is the code of encoding/bits.hpp, and "set" that of encoding/set_code.hpp. "flagged" is 0 for the same as
// what it is coded against, or 1 and the field's bits.
//
//   golomb slots, up to the last that is named; if any:
//     set of the slots with a rare update, and for each: 1 gone
//         gone:               2 fate
//         into an empty slot: against the arrival before: golomb(9) x, y | 6 facing | 6 width, serial
//                             | kind, player and each status column, flagged
//         otherwise:          1 the same columns change as in the last such update, and to the same values
//                             | if not, each status column, flagged
//     moves against the baselines | 1 has chained moves: those
//
//   A chained unit has the status of its rare update in the snapshot before, or else that of its baseline.
//
//   moves: set of the slots that move; if any: 4 order | 2 order of facing | for each: golomb(order) x, y
//          set of those that have turned, and for each: golomb(its order) facing - 1
#pragma once

#include "shared/protocol/encoding/set_code.hpp"
#include "shared/protocol/snapshots/delta_baselines.hpp"

namespace stockade {

/// The widths and orders in the layout above.
namespace unit_code {

inline constexpr int fateBits = 2;
inline constexpr int arrivalOrder = 9; ///< Units arrive anywhere in a view, which is about 3,000 steps wide.
inline constexpr int facingBits = 6;
inline constexpr int widthBits = 6;
inline constexpr int kindBits = 8;
inline constexpr int playerBits = 10;
inline constexpr int orderBits = 4;
inline constexpr int facingOrderBits = 2;

/// Units that arrive together are often alike, so each is coded against the one before.
struct Arrival {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint32_t status = 0;
    UnitIdentity identity;
};

/// A crowd changes its mind all at once, as when its prey falls, so a change of status may repeat the one before.
struct StatusChange {
    std::uint32_t columns = 0; ///< All bits of those that change.
    std::uint32_t status = 0;

    [[nodiscard]] static StatusChange between(std::uint32_t from, std::uint32_t to) {
        StatusChange change{.status = to};
        for (const StatusColumn column : statusColumns)
            change.columns |= column.of(from ^ to) != 0 ? column.with(column.of(~0U)) : 0;
        return change;
    }
    [[nodiscard]] std::uint32_t appliedTo(std::uint32_t old) const { return (old & ~columns) | (status & columns); }
};

} // namespace unit_code

/// It keeps nothing between snapshots but its working memory.
class UnitsWriter {
public:
    void write(BitWriter& out, const Snapshot& head, const UnitChanges& units, const DeltaBaselines& baselines);

private:
    /// How far each unit of a block is from where it was predicted to be, as zigzags.
    struct Residuals {
        LaneMask moves = 0;
        PoseLanes codes;
    };

    void writeRare(BitWriter& out, const UnitChanges& units, const DeltaBaselines& baselines);
    void writeMoves(BitWriter& out);
    [[nodiscard]] std::pair<int, int> chooseOrders() const;

    std::size_t slots_ = 0;
    BitSet set_;
    std::vector<Residuals> residuals_;
    std::vector<std::uint16_t> turns_;
};

/// One client's decoder of units.
class UnitsReader {
public:
    /// Fills `units`, and lists the same in `snapshot.updates`. Gives false if they are malformed.
    [[nodiscard]] bool operator()(BitReader& in, const DeltaBaselines& baselines, Snapshot& snapshot,
                                  UnitChanges& units);

private:
    [[nodiscard]] bool readRare(BitReader& in, const DeltaBaselines& baselines, UnitChanges& units);
    [[nodiscard]] bool readUpdatedMoves(BitReader& in, const DeltaBaselines& baselines, Tick now, UnitChanges& units);
    [[nodiscard]] bool readChainedMoves(BitReader& in, const DeltaBaselines& baselines, const Snapshot& head,
                                        UnitChanges& units);
    /// Adds the residuals to the predicted poses of the slots in set_.
    [[nodiscard]] bool readResiduals(BitReader& in, UnitChanges& units);
    void listUpdates(const UnitChanges& units, std::vector<UnitUpdate>& updates) const;

    std::vector<UnitIdentity> identities_;       ///< By slot: of the last unit to arrive there.
    std::vector<Lanes<std::uint32_t>> statuses_; ///< By block: in the snapshot that is being read.
    BitSet set_;
    BitSet turned_;
    std::vector<Slot> movers_;
};

} // namespace stockade
