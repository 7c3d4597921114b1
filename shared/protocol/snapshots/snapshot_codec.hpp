#pragma once

#include "shared/protocol/snapshots/unit_codec.hpp"

#include <functional>

namespace stockade {

class SnapshotWriter {
public:
    /// Codes a snapshot against the baselines, and gives its size in bytes.
    std::size_t write(const Snapshot& head, const UnitChanges& units, const DeltaBaselines& baselines);
    /// Of the last snapshot, if that was no larger than BitWriter::capacity.
    [[nodiscard]] ByteView bytes() const { return out_.bytes(); }

private:
    BitWriter out_;
    UnitsWriter units_;
};

/// Reads what follows the head of a snapshot. It is a UnitsReader, but for an old replay or a client that wants no
/// units.
using UnitsDecoder = std::function<bool(BitReader&, const DeltaBaselines&, Snapshot&, UnitChanges&)>;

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
    /// With an empty decoder, it reads only the heads.
    explicit SnapshotReader(Epoch epoch, UnitsDecoder units = UnitsReader())
        : epoch_(epoch), units_(std::move(units)) {}

    [[nodiscard]] Verdict read(ByteView packet);
    /// The snapshot that the last call of read() decoded.
    [[nodiscard]] const Snapshot& taken() const { return taken_; }
    [[nodiscard]] SnapshotAck ack() const { return {static_cast<std::uint16_t>(newest_), history_}; }

private:
    bool readOwn(BitReader& in);

    Epoch epoch_{};
    UnitsDecoder units_ = UnitsReader();
    DeltaBaselines baselines_;
    Snapshot taken_;
    std::uint32_t newest_ = 0x10000; ///< A sequence. It starts high so that no basis falls below 0.
    std::uint64_t history_ = 0;      ///< As SnapshotAck::taken.
};

} // namespace stockade
