#pragma once

#include "shared/protocol/messages.hpp"
#include "shared/protocol/snapshots/fields.hpp"

#include <algorithm>

namespace stockade {

inline constexpr int ticksPerSnapshot = 2;
inline constexpr float maxSimulatedSpeed = 100'000; ///< Pixels a second. A client refuses to simulate more.

/// A UnitSighting, quantised to the whole numbers that snapshots carry.
struct UnitState {
    static constexpr float stepsPerPixel = 2;
    static constexpr int facingSteps = 64;

    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t serial = 0;
    std::uint16_t player = 0; ///< The owner's seat plus one, or 0 if no player owns the unit.
    std::uint8_t kind = 0;
    std::uint8_t facing = 0;
    std::uint8_t health = 0;
    std::uint8_t state = 0;
    std::uint8_t attacks = 0;
    std::uint8_t flags = 0;

    friend bool operator==(const UnitState&, const UnitState&) = default;
    /// Whether this is the player's character or one of their shots. Always false for PlayerId::None.
    [[nodiscard]] bool ownedBy(PlayerId seat) const { return player == rowOf(seat) + 1; }
    [[nodiscard]] Vec2 position() const { return Vec2{static_cast<float>(x), static_cast<float>(y)} / stepsPerPixel; }

    /// What seldom changes, as the statusColumns.
    [[nodiscard]] std::uint32_t status() const {
        return healthColumn.with(health) | stateColumn.with(state) | attacksColumn.with(attacks) |
               flagsColumn.with(flags) | regionColumn.with(x >> 16U | y >> 16U << 2U);
    }
};

/// Quantises a coordinate to the steps of UnitState, clamped to the largest map.
[[nodiscard]] inline std::uint32_t stepsOf(float pixels) {
    constexpr float lastStep = maxMapSide * tileSize * UnitState::stepsPerPixel - 1;
    const float steps = std::min(std::max(0.0F, pixels * UnitState::stepsPerPixel + 0.5F), lastStep);
    return static_cast<std::uint32_t>(static_cast<int>(steps)); // Vector instructions convert only to an int.
}

/// Quantises a share from 0 to 1. Only 0 gives 0 and only 1 gives 255, so a living unit never looks dead, and a hurt
/// one never looks unhurt.
[[nodiscard]] inline std::uint8_t byteOfShare(float share) {
    const float hurt = share > 0 ? 1 + share * 253.99F : 0;
    return static_cast<std::uint8_t>(static_cast<int>(share >= 1 ? 255 : hurt));
}
[[nodiscard]] inline float shareOfByte(std::uint8_t byte) {
    if (byte == 0 || byte == 255) return byte == 0 ? 0 : 1;
    return (static_cast<float>(byte) - 0.5F) / 253.99F;
}

[[nodiscard]] inline UnitState quantised(const UnitSighting& unit) {
    // Whole turns are added so that a negative angle rounds as a positive one does.
    const auto facing = static_cast<int>(unit.facing * (UnitState::facingSteps / 360.0F) + 1024.5F);
    return {.x = stepsOf(unit.position.x),
            .y = stepsOf(unit.position.y),
            .serial = static_cast<std::uint32_t>(unit.serial),
            .player = static_cast<std::uint16_t>(rowOf(unit.player) + 1),
            .kind = static_cast<std::uint8_t>(unit.kind),
            .facing = static_cast<std::uint8_t>(facing & (UnitState::facingSteps - 1)),
            .health = byteOfShare(unit.health),
            .state = static_cast<std::uint8_t>(unit.state),
            .attacks = static_cast<std::uint8_t>(unit.attacks % 4),
            .flags = unit.flags};
}

[[nodiscard]] UnitSighting sightingOf(const UnitState& unit);

/// The part of OwnCharacter that changes often, by OwnField. Floats keep every bit, since prediction starts from them.
using OwnState = std::array<std::uint32_t, ownFieldCount>;

[[nodiscard]] OwnState ownStateOf(const OwnCharacter& own);
/// Whether the state's floats are finite, and small enough to predict from.
[[nodiscard]] bool plausible(const OwnState& state);
void applyOwnState(const OwnState& state, OwnCharacter& own);

/// A client's short name for a unit. It is given out again only once the client has acknowledged the removal.
using Slot = std::uint16_t;
inline constexpr std::size_t maxSlots = 8192;

/// Whether a unit is still in its slot and, if not, why it left.
enum class Fate : std::uint8_t { Present, OutOfView, Ended, Killed };

struct UnitUpdate {
    UnitState state; ///< Meaningful only if the fate is Present.
    Slot slot = 0;
    Fate fate = Fate::Present;

    friend bool operator==(const UnitUpdate&, const UnitUpdate&) = default;
};

/// The server's acknowledgement of a client's input.
struct InputAck {
    std::uint8_t applied = 0;  ///< The low bits of the number of the last input that has run.
    std::uint8_t buffered = 0; ///< How long an input now waits to run, in half ticks, up to 63.
    bool tooFast = false;      ///< Inputs are piling up, so the client should slow its ticks.

    friend bool operator==(InputAck, InputAck) = default;
};

/// One tick as one client sees it. A unit that is left out has either not changed, or must wait for room.
struct Snapshot {
    Epoch epoch{};
    std::uint32_t sequence = 0; ///< Counts one client's snapshots in one match. Never 0.
    Tick tick{};
    bool paused = false;
    InputAck input;
    std::optional<OwnState> own;
    std::vector<UnitUpdate> updates; ///< As the client has decoded them. No slot has two.

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

} // namespace stockade
