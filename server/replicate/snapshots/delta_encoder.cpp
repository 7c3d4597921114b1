#include "server/replicate/snapshots/delta_encoder.hpp"

#include <bit>
#include <utility>

namespace stockade {
namespace {

// Chaining saves little against a younger baseline. With more loss, it would lose too many moves.
constexpr int minTicksToChain = 6;
constexpr int minTakenToChain = 52;

RareUpdate rareUpdateOf(Slot slot, bool removal, const InterestSet& interest, const QuantisedWorld& world) {
    if (removal) return {.slot = slot, .fate = interest.fateOf(slot)};
    const QuantisedUnit& unit = world[interest.indexOf(slot)];
    return {.slot = slot, .status = unit.revision.status, .identity = {unit.serial, unit.player, unit.kind}};
}

} // namespace

void DeltaEncoder::acknowledge(SnapshotAck ack) {
    if (ack_.taken == 0 || wrappedDifference(ack.newest, ack_.newest, 16) > 0) ack_ = ack;
}

DeltaBasis DeltaEncoder::beginSnapshot() {
    const SnapshotAck ack = std::exchange(ack_, {});
    if (baselines_.advance(unwrapped(ack.newest, 16, sequence_), ack.taken)) latelyTaken_ = std::popcount(ack.taken);
    const bool restart = sequence_ - baselines_.basis() >= DeltaBaselines::window;
    if (restart) baselines_.restart(sequence_);
    units_ = baselines_.takeSpareUnits();
    return {.baselines = baselines_, .sequence = ++sequence_, .restarted = restart};
}

bool DeltaEncoder::suitsChaining(Tick now) const {
    return sequence_ % 2 == 0 && now - baselines_.tick() >= minTicksToChain && latelyTaken_ >= minTakenToChain &&
           baselines_.before(sequence_) != nullptr;
}

void DeltaEncoder::prefetchChain(Tick now) const {
    if (!suitsChaining(now)) return;
    const UnitChanges& before = baselines_.before(sequence_)->units;
    prefetchAll<BlockChanges>(before.blocks);
    prefetchAll<RareUpdate>(before.rare);
}

std::size_t DeltaEncoder::encode(const Snapshot& head, const Candidates& candidates, std::span<const BlockNews> news,
                                 const InterestSet& interest, const QuantisedWorld& world, bool chaining,
                                 SnapshotWriter& writer) {
    for (BlockChanges& changes : units_.blocks) changes.chained = 0;
    if (chaining) chooseChained(candidates, news, interest, world);
    units_.rare.clear();
    for (std::size_t block = 0; block < candidates.size(); ++block) {
        BlockChanges& changes = units_.blocks[block];
        changes.updated = candidates[block] & news[block].changed & ~changes.chained;
        const LaneMask removals = candidates[block] & news[block].removals;
        forEachLane((changes.updated & news[block].rare) | removals, [&](std::size_t lane) {
            units_.rare.push_back(rareUpdateOf(slotAt(block, lane), (removals & laneBit(lane)) != 0, interest, world));
        });
    }
    return writer.write(head, units_, baselines_);
}

/// Those that the snapshot before updated, and whose status is still what it said.
void DeltaEncoder::chooseChained(const Candidates& candidates, std::span<const BlockNews> news,
                                 const InterestSet& interest, const QuantisedWorld& world) {
    const UnitChanges& before = baselines_.before(sequence_)->units;
    auto rare = before.rare.begin();
    for (std::size_t block = 0; block < std::min(candidates.size(), before.blocks.size()); ++block) {
        LaneMask sameStatus = ~news[block].rare;
        for (; rare != before.rare.end() && blockOf(rare->slot) == block; ++rare) {
            const bool same = world[interest.indexOf(rare->slot)].revision.status == rare->status;
            sameStatus = same ? sameStatus | laneBit(rare->slot) : sameStatus & ~laneBit(rare->slot);
        }
        units_.blocks[block].chained = candidates[block] & news[block].changed & before.blocks[block].updated &
                                       baselines_[block].occupied & sameStatus;
    }
}

void DeltaEncoder::endSnapshot(const Snapshot& head) { baselines_.remember(head, std::move(units_)); }

} // namespace stockade
