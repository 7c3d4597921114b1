// Delta encoding, at the server's end.
//
// Each snapshot is coded against the baselines that its client has acknowledged, so a lost one needs no resending: its
// changes are still unacknowledged, and go again in the next. The size of a snapshot is known only once it is coded, so
// the encoder estimates from the last one how many candidates will fit, and in the rare case of too many, tries again.
// No snapshot is ever larger than the bytes allowed for it.
#pragma once

#include "server/replicate/snapshots/priority.hpp"
#include "shared/protocol/encoding/bits.hpp"

namespace stockade {

/// Memory that is needed only while one snapshot is made. Each thread that makes snapshots needs one of its own.
struct SnapshotScratch {
    InterestScratch interest;
    std::vector<UpdateCandidate> candidates;
    BitWriter out;
};

/// Codes one client's snapshots.
class DeltaEncoder {
public:
    void acknowledge(SnapshotAck ack);
    /// Whether the client has acknowledged a snapshot of the last two seconds.
    [[nodiscard]] bool acknowledged() const { return !baselines_.fresh(); }

    /// Moves the baselines up to the newest acknowledgement, or restarts them if that is too old.
    [[nodiscard]] DeltaBasis beginSnapshot();
    /// Codes `header` with as many of the scratch's candidates as fit, drops the others, and marks those as sent. The
    /// result is valid until the scratch is next used.
    [[nodiscard]] ByteView encode(const Snapshot& header, const QuantisedWorld& world, InterestSet& interest,
                                  std::size_t maxBytes, SnapshotScratch& scratch);

private:
    DeltaBaselines baselines_;
    SnapshotAck ack_; ///< The newest since the last snapshot. It is applied when the baselines are next needed.
    std::uint32_t sequence_ = 0;
    float sizePerByte_ = 1; ///< How much of UpdateCandidate::size one byte of the last snapshot held.
};

} // namespace stockade
