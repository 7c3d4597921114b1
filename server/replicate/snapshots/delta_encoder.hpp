// Delta encoding, at the server's end.
//
// Each snapshot is coded against the baselines that its client has acknowledged, so a lost one needs no resending: its
// changes are still unacknowledged, and go again in the next. On a slow link that loses little, every second snapshot
// of a crowd chains its moves to the one before instead (see unit_codec.hpp).
#pragma once

#include "server/replicate/snapshots/priority.hpp"
#include "shared/protocol/snapshots/snapshot_codec.hpp"

namespace stockade {

/// Codes one client's snapshots.
class DeltaEncoder {
public:
    void acknowledge(SnapshotAck ack);
    /// Whether the client has acknowledged a snapshot of the last two seconds.
    [[nodiscard]] bool acknowledged() const { return !baselines_.fresh(); }

    void prefetchBaselines() const { baselines_.prefetch(); }
    /// Asks for the snapshot before, if this one may be chained to it.
    void prefetchChain(Tick now) const;
    /// Moves the baselines up to the newest acknowledgement, or restarts them if that is too old.
    [[nodiscard]] DeltaBasis beginSnapshot();
    /// Of the snapshot that is being made. The caller fills in their poses.
    [[nodiscard]] std::vector<BlockChanges>& blocks() { return units_.blocks; }
    /// Whether the link would gain by chained moves in this snapshot.
    [[nodiscard]] bool suitsChaining(Tick now) const;
    /// Codes `head` with the candidates, and gives the size. It may be called again, with fewer.
    std::size_t encode(const Snapshot& head, const Candidates& candidates, std::span<const BlockNews> news,
                       const InterestSet& interest, const QuantisedWorld& world, bool chaining, SnapshotWriter& writer);
    /// Keeps what was last coded, until the client has acknowledged it or a later snapshot.
    void endSnapshot(const Snapshot& head);

private:
    void chooseChained(const Candidates& candidates, std::span<const BlockNews> news, const InterestSet& interest,
                       const QuantisedWorld& world);

    DeltaBaselines baselines_;
    UnitChanges units_;
    SnapshotAck ack_; ///< The newest since the last snapshot. It is applied when the baselines are next needed.
    std::uint32_t sequence_ = 0;
    int latelyTaken_ = 0; ///< Of the 64 snapshots up to the basis.
};

} // namespace stockade
