#include "server/replicate/snapshots/snapshot_stream.hpp"

#include <utility>

namespace stockade {
namespace {

/// The first attempt aims a little under the limit, so that a second is rare.
constexpr float targetFill = 0.96F;
/// A snapshot whose updates are smaller than this is mostly head, and no guide to the size of the next.
constexpr float minSizeToLearnFrom = 192;
constexpr float maxReviewedPerKept = 4;
/// Chaining fewer moves than about a hundred saves little.
constexpr std::size_t minSizeToChain = 300;

} // namespace

SnapshotStream::Made SnapshotStream::make(Snapshot head, const QuantisedWorld& world, const InterestArea& area,
                                          std::size_t maxBytes, bool busy, SnapshotScratch& scratch) {
    Candidates& candidates = scratch.candidates;
    // A client's state has left the cache since its last snapshot. Each part is asked for a step before it is needed.
    encoder_.prefetchBaselines();
    const DeltaBasis basis = encoder_.beginSnapshot();
    interest_.prefetch();
    head.sequence = basis.sequence;

    // Interest: who is in view.
    if (basis.restarted) {
        interest_ = {};
        priorities_ = {};
    }
    if (area.hasLeaptFrom(std::exchange(lastArea_, area))) {
        candidates.resize(interest_.blockCount());
        for (std::size_t block = 0; block < candidates.size(); ++block) candidates[block] = interest_.slotsInUse(block);
        review(world, area, basis, scratch);
    }
    priorities_.prefetch();
    interest_.admitArrivals(world, area, basis.sequence, scratch.arrivals);
    priorities_.addArrivals(scratch.arrivals, interest_, world, area);

    // Priority: whose turn it is.
    const float room = sizePerByte_ * static_cast<float>(maxBytes) * targetFill;
    priorities_.accumulate(interest_, busy, candidates);
    const Selection due = priorities_.keepMostUrgent(candidates, static_cast<std::size_t>(room * reviewedPerKept_));
    if (due.whole && lastWhole_ && !busy) encoder_.prefetchChain(head.tick);
    review(world, area, basis, scratch);
    Selection kept = priorities_.keepMostUrgent(candidates, static_cast<std::size_t>(room));
    reviewedPerKept_ = std::clamp(static_cast<float>(due.size) / static_cast<float>(kept.size + 1) *
                                      (kept.whole ? 1 : targetFill * targetFill),
                                  1.0F, maxReviewedPerKept);

    // Delta encoding, and again with fewer in the rare case of too many.
    const bool chaining = due.whole && kept.whole && lastWhole_ && !busy && kept.size >= minSizeToChain &&
                          encoder_.suitsChaining(head.tick);
    std::size_t bytes = 0;
    for (;; kept = priorities_.keepMostUrgent(candidates, kept.size * maxBytes / bytes * 15 / 16)) {
        bytes = encoder_.encode(head, candidates, scratch.news, interest_, world, chaining, scratch.writer);
        if (bytes <= maxBytes || kept.size == 0) break;
    }
    const auto sent = static_cast<float>(kept.size);
    if (!chaining) sizePerByte_ = sent < minSizeToLearnFrom ? firstSizePerByte : sent / static_cast<float>(bytes);

    encoder_.endSnapshot(head);
    priorities_.markSent(candidates);
    for (std::size_t block = 0; block < candidates.size(); ++block) interest_.markSent(block, candidates[block]);
    lastWhole_ = due.whole && kept.whole;
    return {scratch.writer.bytes(), basis.sequence, lastWhole_};
}

void SnapshotStream::review(const QuantisedWorld& world, const InterestArea& area, const DeltaBasis& basis,
                            SnapshotScratch& scratch) {
    const std::size_t blocks = scratch.candidates.size();
    encoder_.blocks().resize(blocks);
    scratch.news.resize(std::max(scratch.news.size(), blocks));
    for (std::size_t block = 0; block < blocks; ++block) {
        LaneMask& lanes = scratch.candidates[block];
        if (lanes == 0) continue;
        PoseLanes& poses = encoder_.blocks()[block].poses;
        BlockNews& news = scratch.news[block];
        interest_.review(block, lanes, world, area, basis, poses, news);
        priorities_.reweigh(block, lanes, news, poses, area, basis.baselines[block].occupied);
        lanes = news.changed | news.removals;
    }
}

} // namespace stockade
