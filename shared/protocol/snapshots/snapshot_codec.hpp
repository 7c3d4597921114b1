#pragma once

#include "shared/protocol/encoding/bits.hpp"
#include "shared/protocol/snapshots/delta_baselines.hpp"

namespace stockade {

/// Codes a snapshot against the baselines, and gives how many of its updates fitted in `maxBytes`. Unless that is all
/// of them, the output must not be sent.
[[nodiscard]] std::size_t writeSnapshot(const Snapshot& snapshot, const DeltaBaselines& baselines, std::size_t maxBytes,
                                        BitWriter& out);

/// Reads the units of a snapshot whose head has been read. Gives false if they are malformed.
using UnitsReader = bool (*)(BitReader& in, const DeltaBaselines& baselines, Snapshot& snapshot);
bool readUnits(BitReader& in, const DeltaBaselines& baselines, Snapshot& snapshot);
inline bool skipUnits(BitReader& /*in*/, const DeltaBaselines& /*baselines*/, Snapshot& /*snapshot*/) { return true; }

/// Decodes one match's snapshots, and keeps the client's copy of the delta baselines.
class SnapshotReader {
public:
    enum class Verdict : std::uint8_t {
        Taken,
        Restarted, ///< Taken, and it starts from nothing: all units known before it are void.
        Stale,     ///< Overtaken by a newer one, or of another match.
        Malformed,
    };

    SnapshotReader() = default;
    explicit SnapshotReader(Epoch epoch) : epoch_(epoch) {}

    [[nodiscard]] Verdict read(ByteView packet, UnitsReader units = readUnits);
    /// The snapshot that the last call of read() decoded.
    [[nodiscard]] const Snapshot& taken() const { return taken_; }
    [[nodiscard]] SnapshotAck ack() const { return {static_cast<std::uint16_t>(newest_), history_}; }

private:
    bool readOwn(BitReader& in);

    Epoch epoch_{};
    DeltaBaselines baselines_;
    Snapshot taken_;
    bool takenIsPending_ = false;    ///< taken_ has yet to be handed to the baselines.
    std::uint32_t newest_ = 0x10000; ///< A sequence. It starts high so that no basis falls below 0.
    std::uint64_t history_ = 0;      ///< As SnapshotAck::taken.
};

} // namespace stockade
