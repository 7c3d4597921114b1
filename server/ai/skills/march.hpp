#pragma once

#include "server/ai/agent/intent.hpp"

namespace stockade {

/// What a monster attacks villagers, buildings and walls with.
using Armament = std::variant<Melee, Gun>;

/// What a monster of a wave does when its own behaviour has nothing to react to: it attacks a person or a building
/// that is near, and otherwise marches.
void raid(const Senses& senses, Intent& intent, const Armament& armament);

/// Follows the horde's flow field, and breaks what bars the way.
void march(const Senses& senses, Intent& intent, const Armament& armament);

/// Goes straight at a target that is near and in plain sight, and attacks it once in reach. The target must exist.
void engage(const Senses& senses, Intent& intent, const Target& target, const Armament& armament, const char* reason);

} // namespace stockade
