#pragma once

#include "server/replicate/snapshots/delta_encoder.hpp"

namespace stockade {

/// Memory that is needed only while one snapshot is made. Each thread that makes snapshots needs one of its own.
struct SnapshotScratch {
    std::vector<std::uint32_t> arrivals;
    Candidates candidates;
    std::vector<BlockNews> news;
    SnapshotWriter writer;
};

/// One client's snapshots: interest, priority and delta encoding. Making one reads the quantised world, and writes only
/// to this and to the scratch, so different clients' can be made on different threads.
class SnapshotStream {
public:
    struct Made {
        ByteView bytes; ///< Valid until the scratch is next used.
        std::uint32_t sequence = 0;
        bool whole = false; ///< Nothing was left out for lack of room.
    };

    /// The world's last capture must cover `area.exit`. The result is never over `maxBytes`, if `head` fits. For
    /// `busy`, see PriorityAccumulator::accumulate().
    [[nodiscard]] Made make(Snapshot head, const QuantisedWorld& world, const InterestArea& area, std::size_t maxBytes,
                            bool busy, SnapshotScratch& scratch);

    void acknowledge(SnapshotAck ack) { encoder_.acknowledge(ack); }
    /// Whether the client has acknowledged a snapshot of the last two seconds.
    [[nodiscard]] bool acknowledged() const { return encoder_.acknowledged(); }
    [[nodiscard]] std::size_t unitsInView() const { return interest_.unitsInView(); }

private:
    static constexpr float firstSizePerByte = 1.6F;

    /// Drops the candidates that turn out to have nothing to tell.
    void review(const QuantisedWorld& world, const InterestArea& area, const DeltaBasis& basis,
                SnapshotScratch& scratch);

    InterestSet interest_;
    PriorityAccumulator priorities_;
    DeltaEncoder encoder_;
    InterestArea lastArea_;
    bool lastWhole_ = false;
    // The size of a snapshot is known only once it is coded, so how much will fit is judged by the last.
    float sizePerByte_ = firstSizePerByte; ///< How much of the candidates' estimated size one byte held.
    float reviewedPerKept_ = 1;            ///< By how much the review shrank that size.
};

} // namespace stockade
