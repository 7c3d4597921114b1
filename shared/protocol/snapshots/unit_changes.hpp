// The units of one snapshot, in the form that both ends code and keep them in.
//
// Most updates say only that a unit has moved or turned, and a crowd has hundreds. So poses are kept in blocks of 64
// slots, with 16 bits for each number (see lanes.hpp), and all else is in a short list of rare updates.
#pragma once

#include "shared/math/lanes.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

namespace stockade {

[[nodiscard]] constexpr std::size_t blockOf(std::size_t slot) { return slot / laneCount; }
[[nodiscard]] constexpr std::size_t laneOf(std::size_t slot) { return slot % laneCount; }
[[nodiscard]] constexpr Slot slotAt(std::size_t block, std::size_t lane) {
    return static_cast<Slot>(block * laneCount + lane);
}

/// The low 16 bits of UnitState's x and y, and its facing.
struct PoseLanes {
    Lanes<std::int16_t> x{};
    Lanes<std::int16_t> y{};
    Lanes<std::int16_t> facing{};
};

struct BlockChanges {
    PoseLanes poses;      ///< Meaningful only in the lanes of these two masks.
    LaneMask updated = 0; ///< Coded against their baselines.
    LaneMask chained = 0; ///< Coded against the snapshot before. They are lost with it, so they enter no baseline.
};

/// What never changes about a unit.
struct UnitIdentity {
    std::uint32_t serial = 0;
    std::uint16_t player = 0;
    std::uint8_t kind = 0;
};

/// A removal; or an arrival or a change of status, whose slot is also among the `updated`.
struct RareUpdate {
    Slot slot = 0;
    Fate fate = Fate::Present;
    std::uint32_t status = 0;
    UnitIdentity identity; ///< Sent only with an arrival.
};

struct UnitChanges {
    std::vector<BlockChanges> blocks;
    std::vector<RareUpdate> rare; ///< By rising slot.
};

} // namespace stockade
