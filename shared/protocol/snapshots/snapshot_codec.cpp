// A snapshot, in bits. "golomb" is the code of encoding/bits.hpp. "flagged" is 0 for the same as the baseline, or 1 and
// the column's bits.
//
//   8 epoch | 16 sequence | 6 sequence - basis - 1 | 1 fresh | fresh ? 32 tick : golomb(2) tick - the basis's tick
//   1 paused | 8 input applied | 6 input buffered | 1 too fast
//   1 has own character: each own column, flagged
//   the units, as in unit_codec.hpp
#include "shared/protocol/snapshots/snapshot_codec.hpp"

#include <cassert>
#include <utility>

namespace stockade {
namespace {

constexpr int tickOrder = 2;

void writeHeader(BitWriter& out, const Snapshot& snapshot, const DeltaBaselines& baselines) {
    out.bits(static_cast<std::uint32_t>(snapshot.epoch), 8);
    out.bits(snapshot.sequence, 16);
    out.bits(snapshot.sequence - baselines.basis() - 1, 6);
    out.flag(baselines.fresh());
    if (baselines.fresh()) {
        out.bits(countOf(snapshot.tick), 32);
    } else {
        out.golomb(static_cast<std::uint32_t>(snapshot.tick - baselines.tick()), tickOrder);
    }
    out.flag(snapshot.paused);
    out.bits(snapshot.input.applied, 8);
    out.bits(snapshot.input.buffered, 6);
    out.flag(snapshot.input.tooFast);
    out.flag(snapshot.own.has_value());
    if (!snapshot.own) return;
    for (const OwnColumn column : ownColumns) {
        const std::uint32_t value = (*snapshot.own)[rowOf(column.field)];
        out.flagged(value != baselines.own()[rowOf(column.field)], value, column.bits);
    }
}

} // namespace

std::size_t SnapshotWriter::write(const Snapshot& head, const UnitChanges& units, const DeltaBaselines& baselines) {
    assert(head.sequence - baselines.basis() - 1 < DeltaBaselines::window);
    out_.clear();
    writeHeader(out_, head, baselines);
    units_.write(out_, head, units, baselines);
    return out_.size();
}

SnapshotReader::Verdict SnapshotReader::read(ByteView packet) {
    BitReader in(packet);
    if (Epoch{static_cast<std::uint8_t>(in.bits(8))} != epoch_) return Verdict::Stale;
    const std::uint32_t low = in.bits(16);
    const std::uint32_t sequence = history_ == 0 ? newest_ + low : unwrapped(low, 16, newest_);
    if (history_ != 0 && sequence <= newest_) return Verdict::Stale;

    const std::uint32_t basis = sequence - in.bits(6) - 1;
    const bool fresh = in.flag();
    const bool restarts = fresh && (history_ == 0 || basis != baselines_.basis());
    if (restarts) baselines_.restart(basis);
    if ((basis != baselines_.basis() && !baselines_.advance(basis)) || fresh != baselines_.fresh())
        return Verdict::Malformed;

    taken_.updates.clear();
    taken_.epoch = epoch_;
    taken_.sequence = sequence;
    taken_.tick = fresh ? Tick{in.bits(32)} : baselines_.tick() + static_cast<int>(in.golomb(tickOrder));
    taken_.paused = in.flag();
    taken_.input.applied = static_cast<std::uint8_t>(in.bits(8));
    taken_.input.buffered = static_cast<std::uint8_t>(in.bits(6));
    taken_.input.tooFast = in.flag();
    UnitChanges units = baselines_.takeSpareUnits();
    units.blocks.clear();
    units.rare.clear();
    if (!readOwn(in) || (units_ && !units_(in, baselines_, taken_, units)) || !in.good()) return Verdict::Malformed;

    history_ = (sequence - newest_ < 64 ? history_ << (sequence - newest_) : 0) | 1U;
    newest_ = sequence;
    baselines_.remember(taken_, std::move(units));
    return restarts ? Verdict::Restarted : Verdict::Taken;
}

bool SnapshotReader::readOwn(BitReader& in) {
    taken_.own.reset();
    if (!in.flag()) return true;
    OwnState& own = taken_.own.emplace(baselines_.own());
    for (const OwnColumn column : ownColumns) {
        if (in.flag()) own[rowOf(column.field)] = in.bits(column.bits);
    }
    return plausible(own);
}

} // namespace stockade
