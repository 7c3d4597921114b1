#include "shared/math/hot_loops.hpp"
#include "shared/protocol/snapshots/unit_codec.hpp"

#include <cassert>

namespace stockade {
namespace {

using namespace unit_code;

std::uint32_t codeOf(std::int16_t zigzagged) { return static_cast<std::uint16_t>(zigzagged); }
std::int16_t zigzag16(std::int16_t value) { return low16(low16(value * 2) ^ (value >> 15)); }

STOCKADE_HOT_LOOPS void findResiduals(const PoseLanes& poses, const PoseLanes& predicted, PoseLanes& __restrict codes) {
    constexpr int unusedBits = 16 - facingBits;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        codes.x[lane] = zigzag16(low16(poses.x[lane] - predicted.x[lane]));
        codes.y[lane] = zigzag16(low16(poses.y[lane] - predicted.y[lane]));
        const std::int16_t turn = low16(poses.facing[lane] - predicted.facing[lane]);
        codes.facing[lane] = zigzag16(low16(low16(turn * (1 << unusedBits)) >> unusedBits));
    }
}

/// One more than the highest slot that the changes name.
std::size_t slotsIn(const UnitChanges& units) {
    std::size_t slots = units.rare.empty() ? 0 : units.rare.back().slot + std::size_t{1};
    for (std::size_t block = 0; block < units.blocks.size(); ++block) {
        const LaneMask named = units.blocks[block].updated | units.blocks[block].chained;
        if (named != 0) slots = std::max(slots, block * laneCount + static_cast<std::size_t>(std::bit_width(named)));
    }
    return slots;
}

void addStatus(BitWord& word, std::uint32_t status, std::uint32_t against) {
#pragma GCC unroll 5
    for (const StatusColumn column : statusColumns)
        word.flagged(column.of(status ^ against) != 0, column.of(status), column.bits);
}

void writeChange(BitCursor& out, std::uint32_t status, std::uint32_t old, StatusChange& last) {
    if (last.appliedTo(old) == status) return out.flag(true);
    BitWord word;
    word.flag(false);
    addStatus(word, status, old);
    out.append(word.code, word.length);
    last = StatusChange::between(old, status);
}

void writeArrival(BitCursor& out, const Arrival& unit, std::int16_t facing, const Arrival& last) {
    out.golomb(zigzag(low16(unit.x - last.x)), arrivalOrder);
    out.golomb(zigzag(low16(unit.y - last.y)), arrivalOrder);
    const std::uint32_t serial = zigzag(static_cast<std::int32_t>(unit.identity.serial - last.identity.serial));
    const auto width = static_cast<int>(std::bit_width(serial));
    BitWord word;
    word.bits(codeOf(facing), facingBits);
    word.bits(static_cast<std::uint32_t>(width), widthBits);
    word.bits(serial, width);
    out.append(word.code, word.length);
    word = BitWord();
    word.flagged(unit.identity.kind != last.identity.kind, unit.identity.kind, kindBits);
    word.flagged(unit.identity.player != last.identity.player, unit.identity.player, playerBits);
    addStatus(word, unit.status, last.status);
    out.append(word.code, word.length);
}

STOCKADE_HOT_LOOPS void writeRareUpdates(BitWriter& writer, const UnitChanges& units, const DeltaBaselines& baselines) {
    writer.inBulk([&](BitCursor& out) {
        Arrival last;
        StatusChange lastChange;
        for (const RareUpdate& update : units.rare) {
            out.flagged(update.fate != Fate::Present, static_cast<std::uint32_t>(update.fate), fateBits);
            if (update.fate != Fate::Present) continue;
            const BaselineBlock& baseline = baselines[blockOf(update.slot)];
            const std::size_t lane = laneOf(update.slot);
            if ((baseline.occupied & laneBit(lane)) != 0) {
                writeChange(out, update.status, baseline.status[lane], lastChange);
            } else {
                const PoseLanes& poses = units.blocks[blockOf(update.slot)].poses;
                const Arrival arrival{poses.x[lane], poses.y[lane], update.status, update.identity};
                writeArrival(out, arrival, poses.facing[lane], std::exchange(last, arrival));
            }
        }
    });
}

/// Writes the residuals of the positions in some lanes, and lists those of their facings at `turns`. Gives the list's
/// new end.
STOCKADE_HOT_LOOPS std::uint16_t* writePositions(BitWriter& writer, LaneMask lanes, const PoseLanes& codes, int order,
                                                 std::uint16_t* turns) {
    writer.inBulk([&](BitCursor& out) {
        forEachLane(lanes, [&](std::size_t lane) {
            *turns++ = static_cast<std::uint16_t>(codes.facing[lane]);
            out.golombPair(codeOf(codes.x[lane]), codeOf(codes.y[lane]), order);
        });
    });
    return turns;
}

} // namespace

void UnitsWriter::write(BitWriter& out, const Snapshot& head, const UnitChanges& units,
                        const DeltaBaselines& baselines) {
    slots_ = slotsIn(units);
    out.golomb(static_cast<std::uint32_t>(slots_));
    if (slots_ == 0) return;
    writeRare(out, units, baselines);

    residuals_.resize(blockOf(slots_ - 1) + 1);
    LaneMask anyChained = 0;
    for (std::size_t block = 0; block < residuals_.size(); ++block) {
        const BlockChanges& changes = units.blocks[block];
        anyChained |= changes.chained;
        residuals_[block].moves = changes.updated & baselines[block].occupied;
        if (residuals_[block].moves != 0)
            findResiduals(changes.poses, baselines[block].predictedAt(head.tick), residuals_[block].codes);
    }
    writeMoves(out);

    out.flag(anyChained != 0);
    if (anyChained == 0) return;
    const PendingSnapshot* const before = baselines.before(head.sequence);
    assert(before != nullptr);
    for (std::size_t block = 0; block < residuals_.size(); ++block) {
        const BlockChanges& changes = units.blocks[block];
        residuals_[block].moves = changes.chained;
        if (changes.chained == 0) continue;
        findResiduals(changes.poses,
                      baselines[block].predictedAt(head.tick, before->units.blocks[block].poses, before->tick),
                      residuals_[block].codes);
    }
    writeMoves(out);
}

void UnitsWriter::writeRare(BitWriter& out, const UnitChanges& units, const DeltaBaselines& baselines) {
    set_.reset(slots_);
    for (const RareUpdate& update : units.rare) set_.insert(update.slot);
    writeSet(out, set_);
    writeRareUpdates(out, units, baselines);
}

/// The best order of a Golomb code is a little under the mean width of its values, which a sample tells well enough.
/// Gives that of positions, and that of facings.
std::pair<int, int> UnitsWriter::chooseOrders() const {
    constexpr LaneMask firstOfEach16 = 0x0001'0001'0001'0001;
    const auto widthOf = [](std::uint32_t value) { return 31 - std::countl_zero(value * 2 + 1); };
    int positions = 0;
    int facings = 0;
    int sampled = 0;
    int turned = 0;
    for (const auto& [moves, codes] : residuals_) {
        // Subtracting clears the lowest move at or after each of those bits.
        forEachLane(moves & ~(moves - firstOfEach16), [&, &sample = codes](std::size_t lane) {
            positions += widthOf(codeOf(sample.x[lane])) + widthOf(codeOf(sample.y[lane]));
            facings += widthOf(std::max(codeOf(sample.facing[lane]), 1U) - 1);
            turned += sample.facing[lane] != 0 ? 1 : 0;
            ++sampled;
        });
    }
    const auto orderOf = [](int widths, int values, int bits) {
        return std::clamp((4 * widths / std::max(values, 1) - 1) / 4, 0, (1 << bits) - 1);
    };
    return {orderOf(positions, 2 * sampled, orderBits), orderOf(facings, turned, facingOrderBits)};
}

STOCKADE_HOT_LOOPS void UnitsWriter::writeMoves(BitWriter& out) {
    set_.reset(slots_);
    for (std::size_t block = 0; block < residuals_.size(); ++block) set_.setWord(block, residuals_[block].moves);
    writeSet(out, set_);
    const std::size_t count = set_.count();
    if (count == 0) return;
    const std::pair<int, int> orders = chooseOrders();
    out.bits(static_cast<std::uint32_t>(orders.first), orderBits);
    out.bits(static_cast<std::uint32_t>(orders.second), facingOrderBits);

    turns_.resize((blockOf(count) + 1) * laneCount);
    std::uint16_t* turn = turns_.data();
    for (const Residuals& block : residuals_) turn = writePositions(out, block.moves, block.codes, orders.first, turn);

    std::fill(turn, turns_.data() + turns_.size(), 0);
    set_.reset(count);
    for (std::size_t word = 0; word < set_.words().size(); ++word)
        set_.setWord(word,
                     lanesWhere([first = &turns_[word * laneCount]](std::size_t lane) { return first[lane] != 0; }));
    writeSet(out, set_);
    out.inBulk([&, turns = turns_.data()](BitCursor& cursor) {
        set_.forEach([&](std::size_t row) { cursor.golomb(turns[row] - 1U, orders.second); });
    });
}

} // namespace stockade
