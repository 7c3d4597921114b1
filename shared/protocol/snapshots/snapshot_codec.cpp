// A snapshot, in bits. "golomb" is the code of encoding/bits.hpp. "flagged" is 0 for the same as the baseline, or 1 and
// the column's bits. "rare" marks an update that is more than a move: a removal, or a change to a Flagged column.
//
//   8 epoch | 16 sequence | 6 sequence - basis - 1 | 1 fresh | fresh ? 32 tick : golomb(2) tick - the basis's tick
//   1 paused | 8 input applied | 6 input buffered | 1 too fast
//   1 has own character: each own column, flagged
//   golomb count of updates; if any, 4 bits of order for each Residual column, and for each update:
//     golomb slots passed over | 1 rare | rare ? 1 gone
//     gone:               2 fate
//     into an empty slot: each column, flagged
//     otherwise:          each Residual column, golomb(order) of its zigzag; then, if rare, each Flagged column
#include "shared/protocol/snapshots/snapshot_codec.hpp"

#include <cassert>
#include <utility>

namespace stockade {
namespace {

constexpr int orderBits = 4;
constexpr int tickOrder = 2;
constexpr std::size_t sampledUpdates = 24;

/// By column: for each Residual one, the order of its Golomb code.
using ResidualOrders = std::array<int, unitColumns.size()>;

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

/// Visits the columns that have one of the wanted codings. It is unrolled at compile time, so that each column's
/// field, width and coding are constants in the server's hottest loop.
template <Coding... Wanted, class Visit>
void forEachColumn(Visit visit) {
    const auto offer = [&](auto row) {
        if constexpr (((unitColumns[row].coding == Wanted) || ...)) visit(row);
    };
    [&]<std::size_t... Row>(std::index_sequence<Row...>) {
        (offer(std::integral_constant<std::size_t, Row>{}), ...);
    }(std::make_index_sequence<unitColumns.size()>{});
}

template <std::size_t Row>
std::uint32_t residualOf(const UnitState& state, const UnitState& predicted) {
    constexpr UnitColumn column = unitColumns[Row];
    return zigzag(wrappedDifference(state.get(column.field), predicted.get(column.field), column.bits));
}

void writeChange(auto& out, const UnitState& state, const UnitState& predicted, const ResidualOrders& orders) {
    std::uint32_t differences = 0;
    forEachColumn<Coding::Flagged>([&](auto row) {
        constexpr UnitField field = unitColumns[row].field;
        differences |= state.get(field) ^ predicted.get(field);
    });
    out.flagged(differences != 0, 0, 1); // Rare, and if so, not gone.
    forEachColumn<Coding::Residual>([&](auto row) { out.golomb(residualOf<row>(state, predicted), orders[row]); });
    if (differences == 0) return;
    forEachColumn<Coding::Flagged>([&](auto row) {
        constexpr UnitColumn column = unitColumns[row];
        out.flagged(state.get(column.field) != predicted.get(column.field), state.get(column.field), column.bits);
    });
}

void writeArrival(auto& out, const UnitState& state) {
    out.flag(false);
    forEachColumn<Coding::Residual, Coding::Flagged, Coding::Once>([&](auto row) {
        constexpr UnitColumn column = unitColumns[row];
        out.flagged(state.get(column.field) != 0, state.get(column.field), column.bits);
    });
}

void writeUpdate(auto& out, const Snapshot& snapshot, std::size_t at, const DeltaBaselines& baselines,
                 const ResidualOrders& orders) {
    const UnitUpdate& update = snapshot.updates[at];
    const Baseline& baseline = baselines[update.slot];
    STOCKADE_HOT_ASSERT(at == 0 || update.slot > snapshot.updates[at - 1].slot);
    out.golomb(at == 0 ? update.slot : update.slot - snapshot.updates[at - 1].slot - 1);
    if (update.fate != Fate::Present) {
        out.bits(0b11, 2); // Rare, and gone.
        out.bits(static_cast<std::uint32_t>(update.fate), 2);
    } else if (baseline.occupied()) {
        writeChange(out, update.state, baseline.predictedAt(snapshot.tick), orders);
    } else {
        writeArrival(out, update.state);
    }
}

/// The best order for a column is a little under the mean width of its residuals, which a sample tells well enough.
ResidualOrders ordersFor(const Snapshot& snapshot, const DeltaBaselines& baselines) {
    std::array<int, unitColumns.size()> widths{};
    int count = 0;
    for (std::size_t at = 0; at < snapshot.updates.size(); at += snapshot.updates.size() / sampledUpdates + 1) {
        const UnitUpdate& update = snapshot.updates[at];
        if (update.fate != Fate::Present || !baselines[update.slot].occupied()) continue;
        const UnitState predicted = baselines[update.slot].predictedAt(snapshot.tick);
        forEachColumn<Coding::Residual>(
            [&](auto row) { widths[row] += 31 - std::countl_zero(residualOf<row>(update.state, predicted) * 2 + 1); });
        ++count;
    }
    ResidualOrders orders{};
    forEachColumn<Coding::Residual>(
        [&](auto row) { orders[row] = std::clamp((4 * widths[row] / std::max(count, 1) - 1) / 4, 0, 15); });
    return orders;
}

} // namespace

[[gnu::flatten]] std::size_t writeSnapshot(const Snapshot& snapshot, const DeltaBaselines& baselines,
                                           std::size_t maxBytes, BitWriter& out) {
    assert(snapshot.sequence - baselines.basis() - 1 < DeltaBaselines::window);
    maxBytes = std::min(maxBytes, BitWriter::capacity - 64);
    out.clear();
    writeHeader(out, snapshot, baselines);
    out.golomb(static_cast<std::uint32_t>(snapshot.updates.size()));
    if (snapshot.updates.empty()) return 0;

    const ResidualOrders orders = ordersFor(snapshot, baselines);
    forEachColumn<Coding::Residual>([&](auto row) { out.bits(orders[row], orderBits); });
    // An update's place in the stream depends on all before it, but its code does not. Coding a batch into words first
    // lets the processor work on several updates at once.
    std::array<BitWord, 64> words;
    for (std::size_t first = 0; first < snapshot.updates.size(); first += words.size()) {
        const std::size_t count = std::min(words.size(), snapshot.updates.size() - first);
        for (std::size_t row = 0; row < count; ++row) {
            BitWord word;
            writeUpdate(word, snapshot, first + row, baselines, orders);
            words[row] = word;
        }
        for (std::size_t row = 0; row < count; ++row) {
            if (words[row].length <= BitWord::longest) {
                out.append(words[row].code, words[row].length);
            } else {
                writeUpdate(out, snapshot, first + row, baselines, orders);
            }
            if (out.size() > maxBytes) return first + row;
        }
    }
    return snapshot.updates.size();
}

SnapshotReader::Verdict SnapshotReader::read(ByteView packet, UnitsReader units) {
    BitReader in(packet);
    if (Epoch{static_cast<std::uint8_t>(in.bits(8))} != epoch_) return Verdict::Stale;
    const std::uint32_t low = in.bits(16);
    const std::uint32_t sequence = history_ == 0 ? newest_ + low : unwrapped(low, 16, newest_);
    if (history_ != 0 && sequence <= newest_) return Verdict::Stale;

    if (std::exchange(takenIsPending_, false)) {
        baselines_.remember(std::exchange(taken_, {.updates = baselines_.takeSpareUpdates()}));
    }
    const std::uint32_t basis = sequence - in.bits(6) - 1;
    const bool fresh = in.flag();
    const bool restarts = fresh && (history_ == 0 || basis != baselines_.basis());
    if (restarts) baselines_.restart(basis);
    if ((basis != baselines_.basis() && !baselines_.advance(basis)) || fresh != baselines_.fresh())
        return Verdict::Malformed;

    taken_.epoch = epoch_;
    taken_.sequence = sequence;
    taken_.tick = fresh ? Tick{in.bits(32)} : baselines_.tick() + static_cast<int>(in.golomb(tickOrder));
    taken_.paused = in.flag();
    taken_.input.applied = static_cast<std::uint8_t>(in.bits(8));
    taken_.input.buffered = static_cast<std::uint8_t>(in.bits(6));
    taken_.input.tooFast = in.flag();
    if (!readOwn(in) || !units(in, baselines_, taken_) || !in.good()) return Verdict::Malformed;

    history_ = (sequence - newest_ < 64 ? history_ << (sequence - newest_) : 0) | 1U;
    newest_ = sequence;
    takenIsPending_ = true;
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

bool readUnits(BitReader& in, const DeltaBaselines& baselines_, Snapshot& taken_) {
    taken_.updates.clear();
    const std::uint32_t count = in.golomb();
    if (count == 0) return true;

    ResidualOrders orders{};
    forEachColumn<Coding::Residual>([&](auto row) { orders[row] = static_cast<int>(in.bits(orderBits)); });

    for (std::uint32_t slot = 0; taken_.updates.size() < count; ++slot) {
        slot += in.golomb();
        if (slot >= maxSlots || !in.good()) return false;
        UnitUpdate& update = taken_.updates.emplace_back(UnitUpdate{.slot = static_cast<Slot>(slot)});
        const bool rare = in.flag();
        if (rare && in.flag()) {
            update.fate = Fate{static_cast<std::uint8_t>(in.bits(2))};
            if (update.fate == Fate::Present) return false;
            continue;
        }
        const Baseline& baseline = baselines_[update.slot];
        UnitState& state = update.state;
        if (baseline.occupied()) {
            state = baseline.predictedAt(taken_.tick);
            forEachColumn<Coding::Residual>([&](auto row) {
                constexpr UnitColumn column = unitColumns[row];
                const auto residual = static_cast<std::uint32_t>(unzigzag(in.golomb(orders[row])));
                state.set(column.field, lowBits(state.get(column.field) + residual, column.bits));
            });
            if (!rare) continue;
        }
        for (const UnitColumn column : unitColumns) {
            const bool carried = !baseline.occupied() || column.coding == Coding::Flagged;
            if (carried && in.flag()) state.set(column.field, in.bits(column.bits));
        }
    }
    return true;
}

} // namespace stockade
