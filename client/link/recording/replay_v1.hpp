#pragma once

#include "shared/protocol/snapshots/snapshot_codec.hpp"
#include "shared/world/view/departed_unit.hpp"

#include <optional>
#include <span>

// Plays replays of version 1, which hold protocol 1, through the present decoder. Input, and the heads of
// snapshots, are the same in both. Nothing here is used on a live link.
namespace stockade::replay_v1 {

/// Rewrites whole messages of protocol 1 as protocol 2. Gives nothing if they are malformed.
[[nodiscard]] std::optional<Bytes> migrateMessages(ByteView messages);

/// Reads the units in one match's snapshots of protocol 1.
[[nodiscard]] UnitsDecoder unitsDecoder();

/// Protocol 1 had no mark for a boss, and its clients took any very large monster for one.
void markBosses(const Rules& rules, std::span<UnitSighting> units, std::span<DepartedUnit> departed);

} // namespace stockade::replay_v1
