// When a pilot uses what its role and its cards give it. It goes by what the rules tell every player, so new roles and
// cards need no code.
#pragma once

#include "shared/pilot/perception.hpp"

namespace stockade {

/// Whether the role's ability is ready, and has a crowd, a boss or a friend in trouble within its radius.
[[nodiscard]] bool wantsAbility(const Scene& scene, const Perception& perception);

/// Those picked, and the role's kit.
[[nodiscard]] std::vector<UpgradeId> cardsHeld(const Rules& rules, const OwnCharacter& own);

/// Whether the character holds a card that combines with dashing more often, so that a dash is an attack.
[[nodiscard]] bool dashesToAttack(const Rules& rules, const OwnCharacter& own);

} // namespace stockade
