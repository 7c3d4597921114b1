#include "server/replicate/snapshots/delta_encoder.hpp"

#include "shared/protocol/snapshots/snapshot_codec.hpp"

#include <cassert>
#include <utility>

namespace stockade {
namespace {

/// The first attempt aims a little under the limit, so that a second is rare.
constexpr float targetFill = 0.96F;
/// A snapshot whose updates are smaller than this is mostly header, and no guide to the size of the next.
constexpr float minSizeToLearnFrom = 64;

void listUpdates(std::span<const UpdateCandidate> candidates, const QuantisedWorld& world,
                 std::span<const SlotEntry> slots, std::vector<UnitUpdate>& updates) {
    updates.resize(candidates.size());
    for (std::size_t row = 0; row < candidates.size(); ++row) {
        const Slot slot = candidates[row].slot;
        UnitUpdate& update = updates[row];
        update.state = world[slots[slot].index].state;
        update.slot = slot;
        update.fate = slots[slot].fate;
    }
}

} // namespace

void DeltaEncoder::acknowledge(SnapshotAck ack) {
    if (ack_.taken == 0 || wrappedDifference(ack.newest, ack_.newest, 16) > 0) ack_ = ack;
}

DeltaBasis DeltaEncoder::beginSnapshot() {
    const SnapshotAck ack = std::exchange(ack_, {});
    baselines_.advance(unwrapped(ack.newest, 16, sequence_), ack.taken);
    const bool restart = sequence_ - baselines_.basis() >= DeltaBaselines::window;
    if (restart) baselines_.restart(sequence_);
    return {.baselines = baselines_, .sequence = ++sequence_, .restarted = restart};
}

ByteView DeltaEncoder::encode(const Snapshot& header, const QuantisedWorld& world, InterestSet& interest,
                              std::size_t maxBytes, SnapshotScratch& scratch) {
    std::vector<UpdateCandidate>& candidates = scratch.candidates;
    Snapshot snapshot = header;
    snapshot.sequence = sequence_;
    snapshot.updates = baselines_.takeSpareUpdates();

    for (auto room = static_cast<std::size_t>(sizePerByte_ * static_cast<float>(maxBytes) * targetFill);;) {
        keepMostUrgent(candidates, room);
        listUpdates(candidates, world, interest.slots(), snapshot.updates);
        const std::size_t fitted = writeSnapshot(snapshot, baselines_, maxBytes, scratch.out);
        if (fitted == candidates.size()) break;
        room = totalSize(std::span(candidates).first(fitted)) * 15 / 16;
    }
    assert(candidates.empty() || scratch.out.size() <= maxBytes);

    const auto sent = static_cast<float>(totalSize(candidates));
    sizePerByte_ = sent < minSizeToLearnFrom ? 1 : sent / static_cast<float>(scratch.out.size());
    for (const UpdateCandidate candidate : candidates) interest.markSent(candidate.slot, sequence_);
    baselines_.remember(std::move(snapshot));
    return scratch.out.bytes();
}

} // namespace stockade
