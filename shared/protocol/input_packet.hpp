#pragma once

#include "shared/os/clock.hpp"
#include "shared/protocol/snapshots/delta_baselines.hpp"

namespace stockade {

/// A client stops making input while this many inputs are unacknowledged.
inline constexpr std::size_t maxInputsInFlight = 64;

/// Whether a player who is down is about to return. The position in their own state is then where they will stand up,
/// and not where they lie, so that their client can predict the return.
[[nodiscard]] inline bool aboutToReturn(const OwnCharacter& own, Tick now) {
    return own.downUntil && *own.downUntil > now && *own.downUntil - now <= int{maxInputsInFlight};
}

/// The moment of the match that was on a client's screen, for lag compensation. It is in 16ths of a tick, and wraps
/// every 68 s.
enum class RenderStamp : std::uint16_t {};

[[nodiscard]] RenderStamp stampOf(double renderTick);
/// How many ticks before `now` the stamp is. Negative if it is after.
[[nodiscard]] float ticksSince(RenderStamp stamp, Tick now);

/// When a snapshot reached a client, for congestion control. It is in milliseconds on the client's own clock, and
/// wraps.
enum class ArrivalStamp : std::uint16_t {};

[[nodiscard]] ArrivalStamp arrivalStampOf(Duration sinceAnyMoment);
/// Right for stamps that are less than 32 s apart.
[[nodiscard]] Duration timeBetween(ArrivalStamp earlier, ArrivalStamp later);

struct StampedInput {
    PlayerInput input;
    RenderStamp drawn{}; ///< Travels only with an attack.

    friend bool operator==(const StampedInput&, const StampedInput&) = default;
};

/// All that a client sends unreliably.
struct InputPacket {
    Epoch epoch{};
    SnapshotAck ack;
    std::optional<Vec2> view;            ///< Where a spectator looks, to the pixel.
    std::uint32_t first = 1;             ///< The number of inputs[0]. They count from 1 in each match.
    std::vector<StampedInput> inputs;    ///< All that the server has not yet run, so a lost packet needs no resending.
    std::optional<ArrivalStamp> arrival; ///< Of the snapshot `ack.newest`.

    friend bool operator==(const InputPacket&, const InputPacket&) = default;
    /// The number of the last input.
    [[nodiscard]] std::uint32_t last() const { return first + static_cast<std::uint32_t>(inputs.size()) - 1; }
};

[[nodiscard]] Bytes encodeInput(const InputPacket& packet);
/// Takes inputs off the end of the packet until it fits. They go in a later one, once the first have run.
[[nodiscard]] Bytes encodeInputWithin(InputPacket& packet, std::size_t maxBytes);
/// Gives nothing if the packet is malformed.
[[nodiscard]] std::optional<InputPacket> decodeInput(ByteView bytes);

} // namespace stockade
