#pragma once

#include "shared/protocol/snapshots/delta_baselines.hpp"

namespace stockade {

/// A client stops making input while this many inputs are unacknowledged.
inline constexpr std::size_t mostInputsInFlight = 64;

/// The moment of the match that was on a client's screen, for lag compensation. It is in 16ths of a tick, and wraps
/// every 68 s.
enum class RenderStamp : std::uint16_t {};

[[nodiscard]] RenderStamp stampOf(double renderTick);
/// How many ticks before `now` the stamp is. Negative if it is after.
[[nodiscard]] float ticksSince(RenderStamp stamp, Tick now);

struct StampedInput {
    PlayerInput input;
    RenderStamp drawn{}; ///< Travels only with an attack.

    friend bool operator==(const StampedInput&, const StampedInput&) = default;
};

/// All that a client sends unreliably.
struct InputPacket {
    Epoch epoch{};
    SnapshotAck ack;
    std::optional<Vec2> view;         ///< Where a spectator looks, to the pixel.
    std::uint32_t first = 1;          ///< The number of inputs[0]. They count from 1 in each match.
    std::vector<StampedInput> inputs; ///< All that the server has not yet run, so a lost packet needs no resending.

    friend bool operator==(const InputPacket&, const InputPacket&) = default;
    /// The number of the last input.
    [[nodiscard]] std::uint32_t last() const { return first + static_cast<std::uint32_t>(inputs.size()) - 1; }
};

[[nodiscard]] Bytes encodeInput(const InputPacket& packet);
/// Gives nothing if the packet is malformed.
[[nodiscard]] std::optional<InputPacket> decodeInput(ByteView bytes);

} // namespace stockade
