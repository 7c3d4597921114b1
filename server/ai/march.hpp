#pragma once

#include "server/ai/perception.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// What a monster attacks villagers, buildings and walls with.
using Arms = std::variant<Melee, Gun>;

/// A turn for a monster of a wave that has nothing of its own to react to: it turns on a villager or a building
/// that is near, and otherwise marches.
void raid(Turn& turn, const Arms& arms);

/// Down the horde's flow field, breaking what bars the way.
void march(Turn& turn, const Arms& arms);

/// Nothing stands between, so that walking straight at it gets there.
[[nodiscard]] bool isExposed(const Turn& turn, Bearing bearing);

/// Straight at a target that is near and in plain sight, attacking it once in reach.
void assail(Turn& turn, const Target& target, const Arms& arms, const char* reason);

} // namespace stockade
